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
    ~ProgressBar() { clear(); }

    void update(double share_done);

    /// Makes room for a message. The next update draws it again.
    void clear();

private:
    Stopwatch clock_;
    bool on_terminal_;
    bool shown_ = false;
    double next_draw_seconds_ = 0.3;
};

}  // namespace texkiln::cli
