// Runs the passes of a program, to make the planes that its code reads.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/cpu/simd.h"
#include "core/ir/program.h"

namespace texkiln::filters {

/// Fills one plane for each result of a program, in every slice. Returns whether all are finite.
using Storer = std::function<bool(const ir::Program&, const ir::Moment&, std::span<ir::Plane>)>;

class Passes {
public:
    /// The program must outlive it. Values are stored by `storer` if given, and else on the CPU.
    Passes(const ir::Program& program, const cpu::Simd& simd, Storer storer = {});
    Passes(const Passes&) = delete;
    Passes& operator=(const Passes&) = delete;
    ~Passes();

    /// The moment, with the planes of its frame. All moments must have one seed and origin. Threads
    /// that ask for the same frame share the work. Throws an Error if a value is not finite.
    ir::Moment with_planes(ir::Moment moment);

private:
    class State;
    std::unique_ptr<State> state_;  ///< Null if there are no passes.
};

}  // namespace texkiln::filters
