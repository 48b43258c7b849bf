#include "core/bake/render.h"

#include <tbb/parallel_pipeline.h>

#include <algorithm>

#include "core/bake/finite.h"
#include "core/bake/threads.h"
#include "core/base/stopwatch.h"

namespace texkiln::bake {
namespace {

struct OpenFile {
    std::unique_ptr<image::Writer> writer;
    WrittenFile summary;
};

/// A strip on its way through the pipeline. Its buffers are used again.
struct Task {
    Strip strip;
    std::shared_ptr<std::vector<OpenFile>> files;  ///< One for each target.
    bool finite = true;
    double evaluate_seconds = 0;
    double encode_seconds = 0;
};

class Pipeline {
public:
    Pipeline(const Job& job, BandSource& source, const RenderOptions& options)
        : job_(job),
          source_(source),
          options_(options),
          bands_per_file_(job.bands_per_layer() * job.layers_per_file()),
          bands_(options.first_layers.empty()
                     ? job.bands_per_layer() * job.layers()
                     : bands_per_file_ * std::ssize(options.first_layers)) {}

    Report run() {
        if (!options_.first_layers.empty()) announce_layers();
        // Starting threads would take longer than one band does.
        report_.threads = static_cast<int>(std::min<std::int64_t>(thread_count(0), bands_));
        tasks_.resize(report_.threads == 1 ? 1 : 2 * report_.threads);
        if (report_.threads == 1) {
            while (Task* const task = start()) write(*compute(task));
        } else {
            dispersed([this] { run_in_parallel(); });
        }
        return std::move(report_);
    }

private:
    /// The job's number for the strip that is our `n`th.
    std::int64_t strip_number(std::int64_t n) const {
        if (options_.first_layers.empty()) return n;
        return options_.first_layers[n / bands_per_file_] * job_.bands_per_layer() +
               n % bands_per_file_;
    }

    void announce_layers() const {
        std::vector<std::int64_t> layers;
        for (std::int64_t n = 0; n < bands_; n += job_.bands_per_layer()) {
            layers.push_back(strip_number(n) / job_.bands_per_layer());
        }
        source_.expect(layers);
    }

    void run_in_parallel() {
        using tbb::filter_mode;
        const auto start_or_stop = [&](tbb::flow_control& flow) {
            Task* task = start();
            if (!task) flow.stop();
            return task;
        };
        const auto stages =
            tbb::make_filter<void, Task*>(filter_mode::serial_in_order, start_or_stop) &
            tbb::make_filter<Task*, Task*>(filter_mode::parallel,
                                           [&](Task* task) { return compute(task); }) &
            tbb::make_filter<Task*, void>(filter_mode::serial_in_order,
                                          [&](Task* task) { write(*task); });
        tbb::parallel_pipeline(tasks_.size(), stages);
    }

    /// The next strip, or null after the last.
    Task* start() {
        if (started_ == bands_) return nullptr;
        const std::int64_t number = strip_number(started_);
        if (started_ % bands_per_file_ == 0) open_files(number / job_.bands_per_layer());
        Task* const task = &tasks_[started_++ % tasks_.size()];
        task->files = files_;
        task->strip.assign(job_, number, options_.statistics);
        return task;
    }

    void open_files(std::int64_t layer) {
        files_ = std::make_shared<std::vector<OpenFile>>();
        for (const Target& target : job_.targets) {
            image::FileSpec spec = target.spec;
            spec.threads = report_.threads;
            const std::filesystem::path path = job_.path(target, layer);
            files_->push_back({job_.layout.atlas ? open_atlas(path, spec, *job_.layout.atlas)
                                                 : open_writer(path, spec),
                               {.path = path, .target = &target}});
        }
    }

    Task* compute(Task* task) const {
        Stopwatch clock;
        task->finite = source_.fill(task->strip);
        task->evaluate_seconds = clock.lap();
        for (std::size_t i = 0; task->finite && i < job_.targets.size(); ++i) {
            (*task->files)[i].writer->encode(task->strip.bands[i]);
        }
        task->encode_seconds = clock.lap();
        return task;
    }

    void write(Task& task) {
        const Strip& strip = task.strip;
        if (!task.finite) refuse_not_finite(job_, strip);
        const Stopwatch clock;
        const auto files = std::move(task.files);
        for (std::size_t i = 0; i < files->size(); ++i) {
            (*files)[i].writer->append(strip.bands[i]);
            if (options_.statistics) (*files)[i].summary.statistics.add(strip.statistics[i]);
        }
        if (++written_ % bands_per_file_ == 0) close(*files);

        report_.evaluate_seconds += task.evaluate_seconds;
        report_.encode_seconds += task.encode_seconds;
        report_.write_seconds += clock.seconds();
        if (options_.progress) {
            options_.progress(static_cast<double>(written_) / static_cast<double>(bands_));
        }
    }

    /// All are finished before any is renamed, so that a full disk leaves no mixed set of maps.
    void close(std::vector<OpenFile>& files) {
        for (OpenFile& file : files) file.summary.bytes = file.writer->finish();
        for (OpenFile& file : files) {
            file.writer->commit();
            report_.files.push_back(std::move(file.summary));
        }
        if (options_.committed) options_.committed();
    }

    const Job& job_;
    BandSource& source_;
    const RenderOptions& options_;
    std::int64_t bands_per_file_;
    std::int64_t bands_;
    std::int64_t started_ = 0;
    std::int64_t written_ = 0;
    std::shared_ptr<std::vector<OpenFile>> files_;
    std::vector<Task> tasks_;  ///< A ring, as long as the pipeline has tasks in flight.
    Report report_;
};

}  // namespace

Report render(const Job& job, BandSource& source, const RenderOptions& options) {
    return Pipeline(job, source, options).run();
}

}  // namespace texkiln::bake
