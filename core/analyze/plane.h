// One channel of one frame, and its Fourier transforms.
#pragma once

#include <complex>
#include <vector>

namespace texkiln::analyze {

struct Plane {
    int width = 0;
    int height = 0;
    std::vector<float> values;

    /// Any coordinates will do, since they wrap.
    float at(int x, int y) const {
        return values[std::size_t{1} * ((y % height + height) % height) * width +
                      (x % width + width) % width];
    }

    /// The top left of it, at most `side` each way.
    Plane corner(int side) const;
    Plane transposed() const;
};

/// The transform of a plane less its mean, scaled so that its powers add up to 1, or all 0 if the
/// plane is flat.
struct Spectrum {
    explicit Spectrum(const Plane& plane);

    int width;
    int height;
    std::vector<std::complex<float>> bins;

    /// Each frequency's power over the mean power, with frequency 0 at the top left.
    Plane power() const;

    /// At each shift, the correlation from -1 to 1 of this plane with `later` moved back by it.
    Plane correlation(const Spectrum& later) const;
};

/// The share of a row's power at its strongest frequency, over what white noise would have,
/// averaged over the rows. 1 if they are too short to tell.
double row_tonality(const Plane& plane);

}  // namespace texkiln::analyze
