// Measures of linear RGB, and the way to Oklab and back.
#pragma once

#include <array>

#include "core/nodes/value.h"

namespace texkiln::nodes {

inline Scalar least(const Value& rgb) {
    return min(min(rgb[0], rgb[1]), rgb[2]);
}

inline Scalar greatest(const Value& rgb) {
    return max(max(rgb[0], rgb[1]), rgb[2]);
}

inline Scalar weighed(const Value& rgb, const std::array<double, 3>& weights) {
    return rgb[0] * weights[0] + rgb[1] * weights[1] + rgb[2] * weights[2];
}

inline Scalar luminance(const Value& rgb) {
    return weighed(rgb, {0.2126, 0.7152, 0.0722});
}

/// The colour with `rgb`, and with the alpha of `color` if that has one.
inline Value recolored(const Value& color, const Value& rgb) {
    return color.has_alpha() ? rgb.with_alpha(color.alpha()) : Value::color(rgb);
}

// From Björn Ottosson, "A perceptual color space for image processing", 2020. Oklab is a linear map
// of the cube roots of three cone responses, so a blend of those roots is a blend in Oklab.

inline Value to_cone_roots(const Value& color) {
    constexpr std::array<std::array<double, 3>, 3> cones = {{
        {0.4122214708, 0.5363325363, 0.0514459929},
        {0.2119034982, 0.6806995451, 0.1073969566},
        {0.0883024619, 0.2817188376, 0.6299787005},
    }};
    return recolored(color, Value::generate(3, [&](int i) {
                         return pow(max(weighed(color, cones[i]), 0), 1.0 / 3);
                     }));
}

inline Value from_cone_roots(const Value& roots) {
    constexpr std::array<std::array<double, 3>, 3> primaries = {{
        {4.0767416621, -3.3077115913, 0.2309699292},
        {-1.2684380046, 2.6097574011, -0.3413193965},
        {-0.0041960863, -0.7034186147, 1.7076147010},
    }};
    const Value cones = roots * roots * roots;
    return recolored(roots,
                     Value::generate(3, [&](int i) { return weighed(cones, primaries[i]); }));
}

}  // namespace texkiln::nodes
