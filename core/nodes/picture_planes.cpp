#include "core/nodes/picture_planes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <list>
#include <mutex>

#include "core/base/error.h"
#include "core/base/file_stamp.h"
#include "core/nodes/value.h"

namespace texkiln::nodes {
namespace {

/// The linear value of each sRGB code.
template <class Code>
const std::vector<float>& linear_by_code() {
    static const std::vector<float> table = [] {
        constexpr int top = std::numeric_limits<Code>::max();
        std::vector<float> values(top + 1);
        for (int code = 0; code <= top; ++code) {
            values[code] = static_cast<float>(*emit(ir::Op::to_linear, {1.0 * code / top}).known());
        }
        return values;
    }();
    return table;
}

template <class Sample>
void copy_channel(const Sample* samples, int step, bool is_encoded, std::span<float> row) {
    const auto copy = [&](auto convert) {
        for (std::size_t x = 0; x < row.size(); ++x) row[x] = convert(samples[x * step]);
    };
    if (!is_encoded) {
        copy([](Sample sample) { return image::scaled(sample); });
    } else if constexpr (std::is_integral_v<Sample>) {
        copy([linear = linear_by_code<Sample>().data()](Sample code) { return linear[code]; });
    } else {
        // Integers that were scaled. The codes of 8 bits are among those of 16.
        copy([linear = linear_by_code<std::uint16_t>().data()](float value) {
            return linear[std::lrint(std::clamp(value, 0.0F, 1.0F) * 65535)];
        });
    }
}

struct Reading {
    std::filesystem::path path;
    FileStamp stamp;
    image::PictureSize size;
    int encoded;

    bool operator==(const Reading&) const = default;
};

ir::Planes read_planes(const Reading& reading) {
    const std::filesystem::path& path = reading.path;
    const image::PictureSize& size = reading.size;
    const image::Samples samples = image::read_samples(path);
    if (samples.size != size) {
        throw Error(fmt::format("'{}' changed while it was read", path.string()));
    }
    const auto* const floats = std::get_if<std::vector<float>>(&samples.values);
    if (floats && !std::ranges::all_of(*floats, [](float value) { return std::isfinite(value); })) {
        throw Error(fmt::format("'{}' holds values that are not finite", path.string()));
    }
    ir::Planes planes;
    for (int channel = 0; channel < std::min(size.channels, 4); ++channel) {
        ir::Plane plane({.size = {size.width, size.height, 1}});
        const auto copy_rows = [&](const auto& values) {
            for (int y = 0; y < size.height; ++y) {
                copy_channel(&values[y * samples.per_row() + channel], size.channels,
                             channel < reading.encoded, std::span(plane.row(y), size.width));
            }
        };
        std::visit(copy_rows, samples.values);
        planes.push_back(std::make_shared<const ir::Plane>(std::move(plane)));
    }
    return planes;
}

struct Decoded {
    explicit Decoded(Reading of) : reading(std::move(of)) {}

    Reading reading;
    std::mutex mutex;
    ir::Planes planes;  ///< Empty until it has been read.
};

/// Finds or makes the entry for a reading, and forgets those that have gone unused the longest.
std::shared_ptr<Decoded> remembered(const Reading& reading) {
    constexpr double most_samples = 1 << 26;
    constexpr int most_files = 16;
    static std::mutex mutex;
    static std::list<std::shared_ptr<Decoded>> latest_first;

    const std::lock_guard lock(mutex);
    const auto found = std::ranges::find(latest_first, reading, &Decoded::reading);
    auto entry = found == latest_first.end() ? std::make_shared<Decoded>(reading) : *found;
    latest_first.remove(entry);
    latest_first.push_front(entry);
    latest_first.remove_if([samples = 0.0, files = 0](const auto& other) mutable {
        const image::PictureSize& size = other->reading.size;
        samples += 1.0 * size.width * size.height * size.channels;
        return ++files > most_files || samples > most_samples;
    });
    return entry;
}

}  // namespace

std::function<ir::Planes()> picture_reader(const std::filesystem::path& path,
                                           const image::PictureSize& expected, int encoded) {
    const Reading reading = {path, FileStamp::of(path), expected, encoded};
    // A file saved again within one tick of the clock would keep its stamp.
    const bool is_settled = reading.stamp.changed < FileStamp::now();
    return [entry = is_settled ? remembered(reading) : std::make_shared<Decoded>(reading)] {
        const std::lock_guard lock(entry->mutex);
        if (entry->planes.empty()) entry->planes = read_planes(entry->reading);
        return entry->planes;
    };
}

}  // namespace texkiln::nodes
