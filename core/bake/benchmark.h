// Times a job on each back end, up to its samples in host memory. Nothing is encoded or written.
#pragma once

#include <string>

#include "core/bake/backend.h"

namespace texkiln::bake {

/// In seconds. The phases do not overlap here, as some do in a render.
struct Phases {
    std::string backend;
    std::string device;
    double start_up = 0;
    double compile = 0;  ///< From the program to something that runs.
    double evaluate = 0;
    double read_back = 0;

    double total() const { return start_up + compile + evaluate + read_back; }
};

Phases time_cpu(const Job& job, const Machine& machine);

/// Throws gpu::Unavailable if there is none.
Phases time_gpu(const Job& job, const Machine& machine);

}  // namespace texkiln::bake
