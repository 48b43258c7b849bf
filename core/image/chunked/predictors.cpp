#include "core/image/chunked/predictors.h"

#include <algorithm>

#include "core/base/hot_loop.h"

namespace texkiln::image::chunked {
namespace {

using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint8_t;

/// Deals `count` groups of items out to `Planes` planes, the last item of each to the first plane.
template <class Item, int Planes>
void deal_backward(const uint8_t* __restrict groups, size_t count, uint8_t* __restrict out) {
    const auto* const from = reinterpret_cast<const Item*>(groups);
    auto* const to = reinterpret_cast<Item*>(out);
    for (size_t i = 0; i < count; ++i) {
        for (int plane = 0; plane < Planes; ++plane) {
            to[plane * count + i] = from[i * Planes + (Planes - 1 - plane)];
        }
    }
}

template <class Sample>
void separate_row(const uint8_t* row, const FileSpec& spec, uint8_t* out) {
    switch (spec.channels) {  // By name they run A, B, G, R.
        case 1: return deal_backward<Sample, 1>(row, spec.width, out);
        case 2: return deal_backward<Sample, 2>(row, spec.width, out);
        case 3: return deal_backward<Sample, 3>(row, spec.width, out);
        default: return deal_backward<Sample, 4>(row, spec.width, out);
    }
}

template <class Item>
void subtract_left(const uint8_t* __restrict row, size_t count, size_t channels,
                   uint8_t* __restrict out) {
    const auto* const from = reinterpret_cast<const Item*>(row);
    auto* const to = reinterpret_cast<Item*>(out);
    std::copy_n(from, channels, to);
    for (size_t i = channels; i < count; ++i) to[i] = from[i] - from[i - channels];
}

}  // namespace

TEXKILN_HOT_LOOP void separate_exr_channels(std::span<const uint8_t> rows, const FileSpec& spec,
                                            uint8_t* out) {
    for (size_t at = 0; at < rows.size(); at += spec.row_bytes()) {
        if (spec.depth == Depth::half) {
            separate_row<uint16_t>(&rows[at], spec, out + at);
        } else {
            separate_row<uint32_t>(&rows[at], spec, out + at);
        }
    }
}

TEXKILN_HOT_LOOP void predict_exr(std::span<const uint8_t> separated, uint8_t* out) {
    const uint8_t* __restrict const in = separated.data();
    const size_t half = separated.size() / 2;
    out[0] = in[0];
    out[half] = in[1] - in[2 * half - 2] + 128;
    for (size_t i = 1; i < half; ++i) {
        out[i] = in[2 * i] - in[2 * i - 2] + 128;
        out[half + i] = in[2 * i + 1] - in[2 * i - 1] + 128;
    }
}

TEXKILN_HOT_LOOP void predict_tiff(std::span<const uint8_t> rows, const FileSpec& spec,
                                   uint8_t* out) {
    const size_t samples = size_t{1} * spec.width * spec.channels;
    Bytes sorted;
    sorted.resize(spec.row_bytes());
    for (size_t at = 0; at < rows.size(); at += spec.row_bytes()) {
        const uint8_t* const row = &rows[at];
        if (spec.depth == Depth::u16) {
            subtract_left<uint16_t>(row, samples, spec.channels, out + at);
            continue;
        }
        if (spec.depth == Depth::half) deal_backward<uint8_t, 2>(row, samples, sorted.data());
        if (spec.depth == Depth::f32) deal_backward<uint8_t, 4>(row, samples, sorted.data());
        subtract_left<uint8_t>(spec.depth == Depth::u8 ? row : sorted.data(), spec.row_bytes(),
                               spec.channels, out + at);
    }
}

}  // namespace texkiln::image::chunked
