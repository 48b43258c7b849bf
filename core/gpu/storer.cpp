#include "core/gpu/storer.h"

#include <algorithm>
#include <cstring>

namespace texkiln::gpu {

bool Storer::operator()(const ir::Program& program, ir::Moment moment,
                        std::span<ir::Plane> planes) {
    const ir::Box box = planes[0].box();
    const auto [width, height, depth] = box.size;
    std::vector<Store> stores(planes.size());
    for (int i = 0; i < std::ssize(planes); ++i) stores[i] = {i, 1, image::Depth::f32};
    Runner& runner =
        runners_.try_emplace(&program, device_, program, stores, width, height).first->second;

    image::Bytes samples;
    const std::size_t row_bytes = width * sizeof(float);
    for (int slice = 0; slice < depth; ++slice) {
        moment.slice = static_cast<float>(box.first[2] + slice);
        for (int top = 0; top < height; top += runner.rows_per_batch()) {
            const int rows = std::min(runner.rows_per_batch(), height - top);
            runner.submit(moment, {box.first[0], box.first[1] + top, width, rows});
            if (!runner.collect(samples)) return false;
            for (std::size_t i = 0; i < planes.size(); ++i) {
                const std::uint8_t* from =
                    samples.data() + runner.offset_of(i, std::size_t{1} * width * rows);
                for (int y = top; y < top + rows; ++y, from += row_bytes) {
                    std::memcpy(planes[i].row(slice * height + y), from, row_bytes);
                }
            }
        }
    }
    runner.release_planes();
    return true;
}

}  // namespace texkiln::gpu
