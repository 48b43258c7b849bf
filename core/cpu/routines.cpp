// Compiled once for each instruction set.
#include "core/cpu/routines.h"

#include <functional>

#include "core/cpu/fetch_loops.h"
#include "core/cpu/lanes.h"
#include "core/cpu/pack_loops.h"
#include "core/cpu/pointwise_loops.h"

namespace texkiln::cpu::TEXKILN_SIMD {

NoiseRoutines noise(const kernels::NoiseKind& kind);

namespace {

PointwiseRoutine pointwise(ir::Op op) {
    return ir::with_formula<Lanes>(op, []<class Formula>(Formula) -> PointwiseRoutine {
        return pointwise_loop<Lanes, Formula>;
    });
}

/// For the operations that a Pairing takes.
template <class Visit>
PointwiseRoutine with_operator(ir::Op op, Visit visit) {
    if (op == ir::Op::add) return visit(std::plus<Lanes::F>());
    return op == ir::Op::subtract ? visit(std::minus<Lanes::F>())
                                  : visit(std::multiplies<Lanes::F>());
}

template <class Inner, class Outer, bool InnerIsFirst>
struct Paired {
    Lanes::F operator()(Lanes::F a, Lanes::F b, Lanes::F c) const {
        return InnerIsFirst ? Outer()(Inner()(a, b), c) : Outer()(c, Inner()(a, b));
    }
};

PointwiseRoutine paired(Pairing pairing) {
    return with_operator(pairing.inner, [&]<class Inner>(Inner) {
        return with_operator(pairing.outer, [&]<class Outer>(Outer) -> PointwiseRoutine {
            return pairing.inner_is_first ? pointwise_loop<Lanes, Paired<Inner, Outer, true>>
                                          : pointwise_loop<Lanes, Paired<Inner, Outer, false>>;
        });
    });
}

constexpr auto identity = [](Lanes::F a) { return a; };

}  // namespace

extern const Routines routines;
const Routines routines = {
    .pointwise = pointwise,
    .paired = paired,
    .noise = noise,
    .copy = pointwise_loop<Lanes, std::remove_const_t<decltype(identity)>>,
    .load = load_loop<Lanes>,
    .fetch = FetchLoops<Lanes>::general,
    .fetch_in_rows = FetchLoops<Lanes>::in_rows,
    .pack = PackLoops<Lanes>::pack,
};

}  // namespace texkiln::cpu::TEXKILN_SIMD
