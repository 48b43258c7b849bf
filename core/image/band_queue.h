// For a writer that makes bands of its own: encodes them in parallel, and appends them in order.
#pragma once

#include <vector>

#include "core/image/writer.h"

namespace texkiln::image {

class BandQueue {
public:
    BandQueue(Writer& writer, int threads) : writer_(writer), threads_(threads) {}

    /// The band of an image like `spec` that starts at `first_row`, with room for its samples. It
    /// ends where the format allows and at the bottom of a layer, whatever the number of threads.
    Band start(const FileSpec& spec, std::int64_t first_row);

    /// Takes a band that has been filled. It waits until there is work for every thread.
    void push(Band band);

    /// Passes on all that wait.
    void flush();

private:
    Writer& writer_;
    int threads_;
    std::vector<Band> waiting_;
    std::vector<Band> spare_;  ///< Kept for their buffers.
};

}  // namespace texkiln::image
