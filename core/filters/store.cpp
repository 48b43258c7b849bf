#include "core/filters/store.h"

#include <atomic>

#include "core/base/pool.h"
#include "core/cpu/interpreter.h"
#include "core/filters/lines.h"

namespace texkiln::filters {

bool store(const ir::Program& program, const cpu::Simd& simd, const ir::Moment& moment,
           std::span<ir::Plane> planes) {
    const ir::Box box = planes[0].box();
    const std::vector<float> columns = cpu::indices(box.first[0], box.size[0]);
    const int bands = (box.size[1] - 1) / cpu::tile_height + 1;
    Pool<cpu::Interpreter> interpreters;
    std::atomic<bool> finite = true;

    const auto fill_band = [&](cpu::Interpreter& interpreter, int slice, int top) {
        ir::Moment here = moment;
        here.slice = static_cast<float>(box.first[2] + slice);
        const int rows = std::min(cpu::tile_height, box.size[1] - top);
        interpreter.run(
            here, columns, cpu::indices(box.first[1] + top, rows),
            [&](cpu::Interpreter::Tiles tiles, int x, int /*y*/, cpu::Area area) {
                for (std::size_t i = 0; i < planes.size(); ++i) {
                    float* const corner = planes[i].row(slice * box.size[1] + top) + x;
                    if (!simd.routines->pack(tiles.subspan(i, 1), area, image::Depth::f32,
                                             reinterpret_cast<std::uint8_t*>(corner),
                                             planes[i].stride() * sizeof(float))) {
                        finite = false;
                    }
                }
            });
    };
    share(bands * box.size[2], columns.size() * cpu::tile_height, [&](int first, int end) {
        const auto interpreter = interpreters.borrow(program, simd);
        for (int i = first; i < end; ++i) {
            fill_band(*interpreter, i / bands, i % bands * cpu::tile_height);
        }
    });
    return finite;
}

}  // namespace texkiln::filters
