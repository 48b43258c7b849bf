#include "core/image/band_queue.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

namespace texkiln::image {

Band BandQueue::start(const FileSpec& spec, std::int64_t first_row) {
    constexpr int fewest_texels = 1 << 16;  // Enough to repay a Huffman code and a task.
    const int rows = std::max(fewest_texels / spec.width / band_alignment, 1) * band_alignment;
    Band band;
    if (!spare_.empty()) {
        band = std::move(spare_.back());
        spare_.pop_back();
    }
    band.first_row = first_row;
    band.rows = std::min(rows, spec.height - static_cast<int>(first_row % spec.height));
    band.bytes.resize(band.rows * spec.row_bytes());
    return band;
}

void BandQueue::push(Band band) {
    waiting_.push_back(std::move(band));
    if (threads_ == 1 || std::ssize(waiting_) >= 2 * threads_) flush();
}

void BandQueue::flush() {
    const auto encode = [&](std::size_t i) { writer_.encode(waiting_[i]); };
    if (threads_ > 1 && waiting_.size() > 1) {
        // Isolated, so that this thread takes up no other work while the file waits for it.
        tbb::this_task_arena::isolate(
            [&] { tbb::parallel_for(std::size_t{0}, waiting_.size(), encode); });
    } else {
        for (std::size_t i = 0; i < waiting_.size(); ++i) encode(i);
    }
    for (Band& band : waiting_) {
        writer_.append(band);
        spare_.push_back(std::move(band));
    }
    waiting_.clear();
}

}  // namespace texkiln::image
