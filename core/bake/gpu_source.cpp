#include "core/bake/gpu_source.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "core/base/divide_up.h"
#include "core/base/pool.h"
#include "core/filters/passes.h"
#include "core/gpu/runner.h"
#include "core/gpu/storer.h"

namespace texkiln::bake {
namespace {

struct Batch {
    std::shared_ptr<image::Bytes> samples;
    bool finite;
};

/// A context belongs to one thread, so a worker owns it. That runs ahead of the pipeline's threads,
/// which copy their rows out of the batches that it has read back.
class GpuSource final : public BandSource {
public:
    GpuSource(const Job& job, std::shared_ptr<GpuContext> context, bool statistics)
        : job_(job),
          context_(std::move(context)),
          device_(context_->device()),
          worker_(context_->worker()),
          storer_(device_),
          passes_(job.program, cpu::simd_named("auto"),
                  [this](const auto&... arguments) { return (*storer_)(arguments...); }) {
        std::vector<gpu::Store> stores = stores_for(job);
        // Statistics are of the values before rounding, so they need each channel as floats too.
        for (int i = 0; statistics && i < std::ssize(job.program.results); ++i) {
            stores.push_back({i, 1, image::Depth::f32});
        }
        worker_
            .run([&] {
                runner_ = std::make_unique<gpu::Runner>(device_, job.program, stores,
                                                        job.region.width, job.region.height);
            })
            .get();
        batch_rows_ = runner_->rows_per_batch();
        batches_per_layer_ = divide_up(job.region.height, batch_rows_);
    }

    GpuSource(const GpuSource&) = delete;
    GpuSource& operator=(const GpuSource&) = delete;

    ~GpuSource() override {
        worker_
            .run([this] {
                runner_.reset();
                storer_.reset();
            })
            .wait();
    }

    std::string backend() const override { return "gpu"; }
    std::string device() const override { return device_.info().renderer; }

    void expect(const std::vector<std::int64_t>& layers) override { layers_ = layers; }

    bool fill(Strip& strip) override {
        const std::int64_t turn =
            layers_.empty() ? strip.layer
                            : std::ranges::lower_bound(layers_, strip.layer) - layers_.begin();
        bool finite = true;
        for (int row = strip.first_row; row < strip.first_row + strip.rows;) {
            const std::int64_t index = turn * batches_per_layer_ + row / batch_rows_;
            const int rows = std::min(strip.first_row + strip.rows, end_row(index)) - row;
            const std::shared_future<Batch> batch = take(index, rows);
            copy(batch.get(), index, row, rows, strip);
            finite = finite && batch.get().finite;
            row += rows;
        }
        return finite;
    }

private:
    struct Pending {
        std::shared_future<Batch> batch;
        int rows_left;
    };

    std::int64_t batches() const {
        return batches_per_layer_ * (layers_.empty() ? job_.layers() : std::ssize(layers_));
    }
    int first_row(std::int64_t index) const {
        return static_cast<int>(index % batches_per_layer_) * batch_rows_;
    }
    int end_row(std::int64_t index) const {
        return std::min(first_row(index) + batch_rows_, job_.region.height);
    }

    /// Claims rows of a batch, and has the worker go on to the one after it.
    std::shared_future<Batch> take(std::int64_t index, int rows) {
        const std::lock_guard lock(mutex_);
        for (; requested_ < std::min(index + 2, batches()); ++requested_) {
            pending_[requested_] = {
                worker_.run([this, next = requested_] { return read_back(next); }).share(),
                end_row(requested_) - first_row(requested_)};
        }
        std::shared_future<Batch> batch = pending_.at(index).batch;
        if ((pending_.at(index).rows_left -= rows) == 0) pending_.erase(index);
        return batch;
    }

    /// On the worker. The next batch is computed while this one is read.
    Batch read_back(std::int64_t index) {
        if (failure_) std::rethrow_exception(failure_);
        try {
            const auto ahead = static_cast<std::int64_t>(gpu::Runner::most_in_flight);
            for (; submitted_ < std::min(index + ahead, batches()); ++submitted_) {
                const std::int64_t turn = submitted_ / batches_per_layer_;
                runner_->submit(
                    passes_.with_planes(job_.moment(layers_.empty() ? turn : layers_[turn])),
                    {job_.region.x, job_.region.y + first_row(submitted_), job_.region.width,
                     end_row(submitted_) - first_row(submitted_)});
            }
            const std::shared_ptr<image::Bytes> samples = buffers_.borrow();
            return {samples, runner_->collect(*samples)};
        } catch (...) {
            failure_ = std::current_exception();
            throw;
        }
    }

    void copy(const Batch& batch, std::int64_t index, int row, int rows, Strip& strip) const {
        const std::size_t width = job_.region.width;
        const std::size_t texels = width * (end_row(index) - first_row(index));
        const std::size_t skipped = width * (row - first_row(index));
        const auto store = [&](std::size_t i) {
            return batch.samples->data() + runner_->offset_of(i, texels);
        };
        for (std::size_t i = 0; i < job_.targets.size(); ++i) {
            const Target& target = job_.targets[i];
            const image::FileSpec& spec = target.spec;
            std::memcpy(strip.bands[i].bytes.data() + (row - strip.first_row) * spec.row_bytes(),
                        store(i) + skipped * spec.pixel_bytes(), rows * spec.row_bytes());
            for (int c = 0; c < spec.channels && !strip.statistics.empty(); ++c) {
                const auto* const plane = reinterpret_cast<const float*>(
                    store(job_.targets.size() + target.first_result + c));
                strip.statistics[i].add(plane + skipped, spec.width, rows, spec.width, spec);
            }
        }
    }

    const Job& job_;
    std::shared_ptr<GpuContext> context_;
    const gpu::Device& device_;
    Worker& worker_;
    std::optional<gpu::Storer> storer_;
    filters::Passes passes_;
    std::unique_ptr<gpu::Runner> runner_;
    std::vector<std::int64_t> layers_;  ///< Those that will be asked for; empty for all.
    int batch_rows_ = 0;
    std::int64_t batches_per_layer_ = 0;
    Pool<image::Bytes> buffers_;

    std::mutex mutex_;  ///< Guards the next two.
    std::map<std::int64_t, Pending> pending_;
    std::int64_t requested_ = 0;

    std::int64_t submitted_ = 0;  ///< The worker's own, as is the next.
    std::exception_ptr failure_;
};

}  // namespace

std::vector<gpu::Store> stores_for(const Job& job) {
    std::vector<gpu::Store> stores;
    for (const Target& target : job.targets) {
        stores.push_back({target.first_result, target.spec.channels, target.spec.band_depth()});
    }
    return stores;
}

std::unique_ptr<BandSource> gpu_source(const Job& job, std::shared_ptr<GpuContext> context,
                                       bool statistics) {
    return std::make_unique<GpuSource>(job, std::move(context), statistics);
}

}  // namespace texkiln::bake
