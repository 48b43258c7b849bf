// Picks the kernel for a kind of noise.
#pragma once

#include <type_traits>

#include "core/kernels/lattice.h"
#include "core/kernels/noise_kind.h"
#include "core/kernels/simplex.h"
#include "core/kernels/worley.h"

namespace texkiln::kernels {

template <class L, int N, Feature Wanted, class Visit>
auto with_worley(Metric metric, Visit&& visit) {
    // All metrics agree on a line, and edges are defined for the Euclidean one alone.
    if constexpr (N > 1 && Wanted != Feature::edge) {
        switch (metric) {
            case Metric::euclidean: break;
            case Metric::manhattan: return visit(Worley<L, N, Wanted, Metric::manhattan>{});
            case Metric::chebyshev: return visit(Worley<L, N, Wanted, Metric::chebyshev>{});
        }
    }
    return visit(Worley<L, N, Wanted, Metric::euclidean>{});
}

template <class L, int N, class Visit>
auto with_kernel_in(const NoiseKind& kind, Visit&& visit) {
    using Simplex = std::conditional_t<N == 2, Triangles<L>, Skewed<L, N>>;
    switch (kind.basis) {
        case Basis::value: return visit(Lattice<L, N, Corner::value>{});
        case Basis::perlin: return visit(Lattice<L, N, Corner::gradient>{});
        case Basis::value_gradient: return visit(Lattice<L, N, Corner::both>{});
        case Basis::simplex: return visit(Simplex{});
        case Basis::worley: break;
    }
    switch (kind.feature) {
        case Feature::f1: break;
        case Feature::f2: return with_worley<L, N, Feature::f2>(kind.metric, visit);
        case Feature::f2_minus_f1:
            return with_worley<L, N, Feature::f2_minus_f1>(kind.metric, visit);
        case Feature::edge: return with_worley<L, N, Feature::edge>(kind.metric, visit);
        case Feature::cell: return with_worley<L, N, Feature::cell>(kind.metric, visit);
    }
    return with_worley<L, N, Feature::f1>(kind.metric, visit);
}

/// Returns `visit(Kernel{})` for the kernel that computes `kind` on the lanes `L`.
template <class L, class Visit>
auto with_kernel(const NoiseKind& kind, Visit&& visit) {
    switch (kind.dimensions) {
        case 1: return with_kernel_in<L, 1>(kind, visit);
        case 2: return with_kernel_in<L, 2>(kind, visit);
        case 3: return with_kernel_in<L, 3>(kind, visit);
        default: return with_kernel_in<L, 4>(kind, visit);
    }
}

}  // namespace texkiln::kernels
