#include "core/ir/octaves.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/noise.h"
#include "core/kernels/scalar_lanes.h"

namespace texkiln::ir {
namespace {

using kernels::KernelTraits;
using PlacedAxis = kernels::OctaveAxis<float, std::uint32_t>;

/// By repeated multiplication, since libm's pow differs between systems.
double power(double base, int exponent) {
    double result = 1;
    for (int i = 0; i < exponent; ++i) result *= base;
    return result;
}

std::uint32_t low_word(double whole) {
    return static_cast<std::uint32_t>(std::llround(std::fmod(whole, 0x1p32)));
}

/// Sets `passed` to the whole cells before the base, on an axis that does not wrap.
PlacedAxis place_axis(const KernelTraits& traits, int axis, double frequency, double period,
                      double base, std::uint32_t seed, double& passed) {
    const double granule = traits.granule[axis];
    frequency *= traits.density[axis];
    double cells = 0;
    if (period > 0 && frequency > 0) {
        cells = std::max(std::round(frequency * period / granule), 1.0) * granule;
        frequency = cells / period;
        base = std::fmod(base, period);
    }

    // Each octave has its own offset, so that their lattices do not line up at the origin.
    const double position = base * frequency + granule * (kernels::hash_word(seed) * 0x1p-32);
    const double whole = std::floor(position / granule) * granule;
    PlacedAxis placed = {.frequency = static_cast<float>(frequency),
                         .shift = static_cast<float>(position - whole),
                         .key = seed};
    if (!std::isfinite(position)) return placed;  // The shift is NaN, and so will the noise be.

    if (cells == 0) {
        passed = whole;
    } else {
        const double first = whole - std::floor(whole / cells) * cells;
        placed.first = static_cast<float>(first * traits.indices_per_cell);
        placed.period = static_cast<float>(cells * traits.indices_per_cell);
        placed.per_period = 1 / placed.period;
    }
    return placed;
}

/// Folds the whole cells before the base into the keys.
void pass_cells(const KernelTraits& traits, bool wraps, std::span<const double> passed,
                kernels::PlacedOctave& octave) {
    std::uint32_t skew = 0;
    for (const double cells : passed) skew += low_word(cells / 3);
    for (std::size_t axis = 0; axis < passed.size(); ++axis) {
        const std::uint32_t cells = low_word(passed[axis]);
        const std::uint32_t index =
            traits.is_skewed && !wraps ? cells + skew : cells * traits.indices_per_cell;
        octave.axes[axis].key += index * kernels::axis_multipliers[axis];
    }
}

struct Weighing {
    kernels::Summation summation;
    double per_amplitude;  ///< An octave's weight, if it were the only one.
};

Weighing weigh(const Noise& noise, const KernelTraits& traits) {
    const double scale = 2 / (traits.highest - traits.lowest);
    const double offset = -1 - traits.lowest * scale;
    const double low = noise.is_signed ? -1 : 0;
    const double range = 1 - low;

    // fBm sums values in [-1, 1], and the other fractals sum values in [0, 1].
    const bool is_fbm = noise.fractal == kernels::Fractal::fbm;
    const double start = is_fbm ? low + range * (offset + 1) / 2 : low;
    return {{.fractal = noise.fractal,
             .scale = static_cast<float>(scale),
             .offset = static_cast<float>(offset),
             .start = static_cast<float>(start)},
            is_fbm ? range * scale / 2 : range};
}

KernelTraits traits_of(const Noise& noise) {
    return kernels::with_kernel<kernels::scalar::Lanes>(
        noise.kind, []<class Kernel>(Kernel) { return Kernel::traits(); });
}

}  // namespace

bool wraps(const Noise& noise) {
    return std::ranges::any_of(noise.period, [](double period) { return period > 0; });
}

kernels::Summation summation_of(const Noise& noise) {
    return weigh(noise, traits_of(noise)).summation;
}

kernels::OctaveTable place_octaves(const Program& program, const Instruction& instruction,
                                   std::span<const double> uniforms) {
    const Noise& noise = program.noise_of(instruction);
    const KernelTraits traits = traits_of(noise);
    const Weighing weighing = weigh(noise, traits);
    const auto operand = [&](int index) { return uniforms[instruction.slots[index]]; };
    const auto seed = static_cast<std::uint32_t>(operand(NoiseOperands::seed));

    double total_amplitude = 0;
    for (int i = 0; i < noise.octaves; ++i) total_amplitude += power(noise.gain, i);

    kernels::OctaveTable table = {.summation = weighing.summation, .wraps = wraps(noise)};
    table.octaves.resize(noise.octaves);
    for (int i = 0; i < noise.octaves; ++i) {
        const int number = noise.first_octave + i;
        kernels::PlacedOctave& octave = table.octaves[i];
        octave.weight =
            static_cast<float>(weighing.per_amplitude * power(noise.gain, i) / total_amplitude);
        std::array<double, kernels::max_dimensions> passed = {};
        for (int axis = 0; axis < noise.kind.dimensions; ++axis) {
            const auto stream = static_cast<std::uint32_t>(number * kernels::max_dimensions + axis);
            octave.axes[axis] =
                place_axis(traits, axis, noise.frequency[axis] * power(noise.lacunarity, number),
                           noise.period[axis], operand(NoiseOperands::base(axis)),
                           kernels::hash_pair(seed, kernels::hash_word(stream)), passed[axis]);
        }
        pass_cells(traits, table.wraps, passed, octave);
    }
    return table;
}

}  // namespace texkiln::ir
