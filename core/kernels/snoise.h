// The 3D simplex noise of McEwan, Sheets, Gustavson and Richardson ("Efficient Computational Noise
// in GLSL", 2012), with the values of the shader function that they published. It takes no seed,
// repeats every 289 cells, and has small jumps where its bumps overreach their simplices.
#pragma once

#include <array>

#include "core/kernels/maths.h"

namespace texkiln::kernels {

/// A whole number modulo `Modulus`, by the reciprocal as the shader does it.
template <int Modulus, class F>
TEXKILN_INLINE F ring(F whole) {
    return whole - floor(whole * (1.0F / Modulus)) * float{Modulus};
}

/// The slope at a lattice point, applied to `offset`.
template <class F>
TEXKILN_INLINE F octahedral_ramp(const std::array<F, 3>& point, const std::array<F, 3>& offset) {
    F hash = 0.0F;
    for (int axis = 2; axis >= 0; --axis) {
        const F sum = hash + point[axis];
        hash = ring<289>((sum * 34.0F + 1.0F) * sum);
    }

    // The hash picks one of 7 by 7 points on an unfolded octahedron. We count in fourteenths, where
    // the points are whole.
    const F pick = hash - floor((hash + 0.5F) * (1.0F / 49)) * 49.0F;
    const F column = floor((pick + 0.5F) * (1.0F / 7));
    F x = column * 4.0F - 13.0F;
    F y = (pick - column * 7.0F) * 4.0F - 13.0F;
    const F z = 14.0F - abs(x) - abs(y);
    // Seven points lie on the fold, and the shader's rounding folds those where x is positive.
    const auto folds = (z < 0.0F) | ((z == 0.0F) & (x > 0.0F));
    x = select(folds, x - select(x > 0.0F, F(14.0F), F(-14.0F)), x);
    y = select(folds, y - select(y > 0.0F, F(14.0F), F(-14.0F)), y);

    // The shader's straight-line stand-in for the inverse square root.
    const F scale = 1.79284291F - (x * x + y * y + z * z) * (0.85373472F / 196);
    return (x * offset[0] + y * offset[1] + z * offset[2]) * scale * (1.0F / 14);
}

template <class F>
TEXKILN_INLINE F snoise(F x, F y, F z) {
    const std::array<F, 3> position = {x, y, z};
    const F skew = x * (1.0F / 3) + y * (1.0F / 3) + z * (1.0F / 3);
    std::array<F, 3> cell;
    for (int axis = 0; axis < 3; ++axis) cell[axis] = floor(position[axis] + skew);
    const F unskew = cell[0] * (1.0F / 6) + cell[1] * (1.0F / 6) + cell[2] * (1.0F / 6);
    std::array<F, 3> offset;
    for (int axis = 0; axis < 3; ++axis) offset[axis] = position[axis] - cell[axis] + unskew;

    // How many of the other two axes each one leads. A tie goes to the axis before, cyclically.
    std::array<F, 3> leads;
    for (int axis = 0; axis < 3; ++axis) {
        leads[axis] = select(offset[(axis + 1) % 3] <= offset[axis], F(1.0F), F(0.0F)) +
                      select(offset[(axis + 2) % 3] < offset[axis], F(1.0F), F(0.0F));
        cell[axis] = ring<289>(cell[axis]);
    }

    F sum = 0.0F;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; ++corner) {
        std::array<F, 3> point;
        std::array<F, 3> to_sample;
        F room = 0.6F;
        for (int axis = 0; axis < 3; ++axis) {
            const F step =
                select(leads[axis] > 2.5F - static_cast<float>(corner), F(1.0F), F(0.0F));
            point[axis] = cell[axis] + step;
            to_sample[axis] = offset[axis] - step + static_cast<float>(corner) / 6;
            room = room - to_sample[axis] * to_sample[axis];
        }
        const F square = max(room, 0.0F) * room;
        sum = sum + square * square * octahedral_ramp(point, to_sample);
    }
    return sum * 42.0F;
}

}  // namespace texkiln::kernels
