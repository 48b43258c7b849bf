#include "core/bake/band_source.h"
#include "core/base/pool.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"

namespace texkiln::bake {
namespace {

class CpuSource final : public BandSource {
public:
    CpuSource(const Job& job, const cpu::Simd& simd)
        : job_(job),
          simd_(simd),
          columns_(cpu::indices(job.region.x, job.region.width)),
          passes_(job.program, simd) {}

    std::string backend() const override { return "cpu"; }
    std::string device() const override { return std::string(simd_.name); }

    bool fill(Strip& strip) override {
        const ir::Moment moment = passes_.with_planes(job_.moment(strip.layer));
        const auto interpreter = interpreters_.borrow(job_.program, simd_);
        bool finite = true;
        interpreter->run(moment, columns_,
                         cpu::indices(job_.region.y + strip.first_row, strip.rows),
                         [&](cpu::Interpreter::Tiles tiles, int x, int y, cpu::Area area) {
                             for (std::size_t i = 0; i < job_.targets.size(); ++i) {
                                 finite = store(strip, i, tiles, x, y, area) && finite;
                             }
                         });
        return finite;
    }

private:
    bool store(Strip& strip, std::size_t index, cpu::Interpreter::Tiles tiles, int x, int y,
               cpu::Area area) const {
        const Target& target = job_.targets[index];
        const image::FileSpec& spec = target.spec;
        const auto channels = tiles.subspan(target.first_result, spec.channels);
        if (!strip.statistics.empty()) {
            for (const float* channel : channels) {
                strip.statistics[index].add(channel, area.columns, area.rows, cpu::tile_width,
                                            spec);
            }
        }
        std::uint8_t* const corner =
            strip.bands[index].bytes.data() + y * spec.row_bytes() + x * spec.pixel_bytes();
        return simd_.routines->pack(channels, area, spec.band_depth(), corner, spec.row_bytes());
    }

    const Job& job_;
    const cpu::Simd& simd_;
    std::vector<float> columns_;
    filters::Passes passes_;
    Pool<cpu::Interpreter> interpreters_;
};

}  // namespace

std::unique_ptr<BandSource> cpu_source(const Job& job, const cpu::Simd& simd) {
    return std::make_unique<CpuSource>(job, simd);
}

}  // namespace texkiln::bake
