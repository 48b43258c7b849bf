#include "cli/progress.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "cli/messages.h"

namespace texkiln::cli {
namespace {

constexpr int bar_width = 30;
constexpr int line_width = 60;

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(on_terminal()) {}

void ProgressBar::clear() {
    if (std::exchange(shown_, false)) std::fprintf(stderr, "\r%*s\r", line_width, "");
}

void ProgressBar::update(double share_done) {
    const double seconds = clock_.seconds();
    if (!on_terminal_ || share_done <= 0 || seconds < next_draw_seconds_) return;
    next_draw_seconds_ = seconds + 0.1;
    shown_ = true;
    const std::string line = fmt::format(
        "[{:<{}}] {:3.0f}%  {} s left", std::string(std::lround(share_done * bar_width), '#'),
        bar_width, share_done * 100, std::ceil(seconds / share_done - seconds));
    std::fprintf(stderr, "\r%-*s", line_width, line.c_str());
}

}  // namespace texkiln::cli
