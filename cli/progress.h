// A progress bar on standard error.
#pragma once

#include "core/base/stopwatch.h"

namespace texkiln::cli {

/// Shows only on a terminal, once the work has lasted a while, and leaves no trace.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(double share_done);

private:
    Stopwatch clock_;
    bool on_terminal_;
    bool shown_ = false;
    double next_draw_seconds_ = 0.3;
};

}  // namespace texkiln::cli
