// How many threads a job gets.
#pragma once

#include <functional>

namespace texkiln::bake {

/// `requested`, or if that is 0 as many as the caller has: one for each core, unless it is within
/// with_threads.
int thread_count(int requested);

/// Runs `work`, whose parallel loops may be the first of the process, and sees that the threads
/// which they start are soon on cores of their own. It wakes the scheduler, which takes a
/// millisecond.
void dispersed(const std::function<void()>& work);

/// Runs `work` so that its parallel loops use thread_count(requested) threads. None is started
/// until such a loop needs it.
void with_threads(int requested, const std::function<void()>& work);

}  // namespace texkiln::bake
