// How many threads a job gets.
#pragma once

#include <tbb/info.h>

namespace texkiln::bake {

/// `requested`, or one for each core if that is 0.
inline int thread_count(int requested) {
    return requested > 0 ? requested : tbb::info::default_concurrency();
}

}  // namespace texkiln::bake
