// A Gaussian as the sum of two damped waves, each of which is a recurrence with one complex pole.
// The fit is from Deriche, "Recursively Implementing the Gaussian and its Derivatives", 1993.
#include <algorithm>
#include <cmath>
#include <complex>

#include "core/base/hot_loop.h"
#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

using Complex = std::complex<double>;

/// By its series and by squaring, since libm's differs between systems. For real parts up to 0.
Complex exponential(Complex z) {
    if (z.real() < -60) return 0;
    Complex sum = 1;
    for (int term = 12; term > 0; --term) sum = 1.0 + sum * z / (1024.0 * term);
    for (int i = 0; i < 10; ++i) sum *= sum;
    return sum;
}

Complex inverse(Complex z) {
    return std::conj(z) / (z.real() * z.real() + z.imag() * z.imag());
}

struct Pole {
    std::complex<float> pull;    ///< Each texel moves the state this share of the way to its value.
    std::complex<float> weight;  ///< Of the state in the result.
    std::complex<float> lap;     ///< Turns the state after the run-up into that after endless laps.
};

struct Recurrence {
    std::array<Pole, 2> poles;
    float own_weight;  ///< Both directions count a texel's own value.
    std::size_t run_up;
};

Recurrence recurrence_for(double sigma, std::size_t length) {
    constexpr std::array<Complex, 2> amplitudes = {{{1.68, -3.735}, {-0.6803, 0.2598}}};
    constexpr std::array<Complex, 2> rates = {{{-1.783, 0.6318}, {-1.723, 1.997}}};
    const double run_up = std::min(std::ceil(10 * sigma), static_cast<double>(length));

    std::array<Complex, 2> pulls;
    double own = 0;
    double both_ways = 0;
    for (int i = 0; i < 2; ++i) {
        pulls[i] = 1.0 - exponential(rates[i] / sigma);
        own += amplitudes[i].real();
        both_ways += 2 * (amplitudes[i] * inverse(pulls[i])).real();
    }
    const double total = both_ways - own;
    Recurrence recurrence = {.own_weight = static_cast<float>(-own / total),
                             .run_up = static_cast<std::size_t>(run_up)};
    for (int i = 0; i < 2; ++i) {
        using Narrow = std::complex<float>;
        recurrence.poles[i] = {Narrow(pulls[i]), Narrow(amplitudes[i] * inverse(pulls[i]) / total),
                               Narrow(inverse(1.0 - exponential(rates[i] * (run_up / sigma))))};
    }
    return recurrence;
}

using Vector = float __attribute__((vector_size(sizeof(Lanes)), may_alias));

Vector& vector_of(Lanes& lanes) {
    return *reinterpret_cast<Vector*>(lanes.data());
}

struct State {
    Vector real = {};
    Vector imaginary = {};

    void advance(const Pole& pole, const Vector& value) {
        constexpr float floor = 1e-24F;  // Keeps a flat stretch from decaying into slow denormals.
        const Vector gap = value - real;
        real = real + (gap * pole.pull.real() + (imaginary * pole.pull.imag() + floor));
        imaginary = imaginary + (gap * pole.pull.imag() - (imaginary * pole.pull.real() + floor));
    }

    void finish_run_up(const Pole& pole) {
        const Vector before = real;
        real = before * pole.lap.real() - imaginary * pole.lap.imag();
        imaginary = before * pole.lap.imag() + imaginary * pole.lap.real();
    }

    void add_to(Vector& sum, const Pole& pole) const {
        sum += real * pole.weight.real() - imaginary * pole.weight.imag();
    }
};

/// Calls `use(index, sum)` with each texel's share of those at and before it, in one direction.
template <class Use>
void sweep(const Recurrence recurrence, std::span<Lanes> line, bool backward, Use use) {
    const std::size_t length = line.size();
    const auto place = [&](std::size_t step) { return backward ? length - 1 - step : step; };
    std::array<State, 2> states;
    for (std::size_t step = length - recurrence.run_up; step < length; ++step) {
        for (int i = 0; i < 2; ++i)
            states[i].advance(recurrence.poles[i], vector_of(line[place(step)]));
    }
    for (int i = 0; i < 2; ++i) states[i].finish_run_up(recurrence.poles[i]);
    for (std::size_t step = 0; step < length; ++step) {
        Vector sum = {};
        for (int i = 0; i < 2; ++i) {
            states[i].advance(recurrence.poles[i], vector_of(line[place(step)]));
            states[i].add_to(sum, recurrence.poles[i]);
        }
        use(place(step), sum);
    }
}

TEXKILN_HOT_LOOP void blur_lines(const Recurrence& recurrence, std::span<Lanes> line,
                                 std::span<Lanes> half) {
    Lanes least = line[0];
    Lanes greatest = line[0];
    for (const Lanes& values : line) {
        each_lane([&](int i) {
            least[i] = values[i] < least[i] ? values[i] : least[i];
            greatest[i] = values[i] > greatest[i] ? values[i] : greatest[i];
        });
    }
    const float own_weight = recurrence.own_weight;
    sweep(recurrence, line, false, [&](std::size_t at, const Vector& sum) {
        vector_of(half[at]) = sum + vector_of(line[at]) * own_weight;
    });
    sweep(recurrence, line, true,
          [&](std::size_t at, const Vector& sum) { vector_of(half[at]) += sum; });
    // The fit dips a little below 0 far out, which must not make a mask negative.
    for (std::size_t at = 0; at < line.size(); ++at) {
        Lanes result;
        each_lane([&](int i) {
            const float raised = half[at][i] < least[i] ? least[i] : half[at][i];
            result[i] = raised > greatest[i] ? greatest[i] : raised;
        });
        line[at] = result;
    }
}

}  // namespace

void blur(Plane& plane, const Lengths& sigma) {
    constexpr double least_sigma = 0.2;  // A neighbour then weighs 4e-6.
    for (int axis = 0; axis < 3; ++axis) {
        const int length = plane.box().size[axis];
        if (length == 1 || sigma[axis] < least_sigma) continue;
        // A wider blur than this is as flat, and would only lose precision.
        const Recurrence recurrence = recurrence_for(std::min(sigma[axis], 4.0 * length), length);
        for_each_bundle(plane, axis, [&](std::span<Lanes> line, std::span<Lanes> spare) {
            blur_lines(recurrence, line, spare);
        });
    }
}

}  // namespace texkiln::filters
