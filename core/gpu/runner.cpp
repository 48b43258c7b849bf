#include "core/gpu/runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/base/divide_up.h"
#include "core/gpu/programs.h"
#include "core/gpu/translator.h"
#include "core/ir/cost.h"
#include "core/ir/host.h"

namespace texkiln::gpu {
namespace {

constexpr std::int64_t most_batch_bytes = 16 << 20;
constexpr std::int64_t most_batch_texels = 1 << 22;
constexpr std::int64_t most_carried_bytes = 64 << 20;
/// Some tens of milliseconds on a weak GPU, far from the seconds after which drivers reset one.
constexpr double most_dispatch_operations = 2e9;
constexpr std::array<GLenum, 3> view_formats = {GL_R8UI, GL_R16UI, GL_R32UI};
constexpr std::size_t table_bytes = most_table_rows * sizeof(TableRow);

std::size_t rounded_up(std::size_t texels) {
    return (texels + 3) / 4 * 4;
}

std::int64_t most_groups(const Gl& gl, GLuint axis) {
    GLint count = 0;
    gl.get_integeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &count);
    return count;
}

}  // namespace

Runner::Runner(const Device& device, const ir::Program& program, std::vector<Store> stores,
               int width, int height)
    : gl_(device.gl()),
      program_(program),
      stores_(std::move(stores)),
      shaders_(write_compute_shaders(program, stores_)) {
    for (const Stage& stage : shaders_.stages)
        compiled_.push_back(device.programs().compiled(stage.source));
    plan(width, height);
    allocate(offset_of(stores_.size(), std::size_t{1} * width * rows_per_batch_));
}

std::size_t Runner::offset_of(std::size_t store, std::size_t texels) const {
    std::size_t offset = 0;
    for (std::size_t i = 0; i < store; ++i) offset += stores_[i].texel_bytes() * rounded_up(texels);
    return offset;
}

void Runner::plan(int width, int height) {
    const auto row_bytes = static_cast<std::int64_t>(offset_of(stores_.size(), width));
    const std::int64_t allowed_bytes = gl_.limit(GL_MAX_TEXTURE_BUFFER_SIZE);
    if (row_bytes > allowed_bytes) {
        throw Error(
            fmt::format("one row takes {} bytes, and this GPU allows {}", row_bytes, allowed_bytes),
            "use --crop, fewer outputs, or --backend cpu");
    }
    rows_per_batch_ = static_cast<int>(std::clamp<std::int64_t>(
        std::min(std::min(most_batch_bytes, allowed_bytes) / row_bytes, most_batch_texels / width),
        1, height));

    const std::int64_t carried_bytes =
        std::min(most_carried_bytes, gl_.limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
    const std::int64_t texels = std::max<std::int64_t>(
        std::min<std::int64_t>(most_dispatch_operations / (operations_per_texel(program_) + 1),
                               carried_bytes / 4 / (shaders_.carried_words + 1)),
        1);
    // A full group high where it can be, so that no invocation idles.
    dispatch_height_ = static_cast<int>(
        std::min({std::max(texels / width / group_height, std::int64_t{1}) * group_height,
                  most_groups(gl_, 1) * group_height, std::int64_t{rows_per_batch_}, texels}));
    dispatch_width_ = static_cast<int>(std::min(
        {texels / dispatch_height_, most_groups(gl_, 0) * group_width, std::int64_t{width}}));
}

void Runner::allocate(std::size_t batch_bytes) {
    const std::size_t carried_words =
        std::size_t{1} * shaders_.carried_words * dispatch_width_ * dispatch_height_;
    tables_ = make_buffer(gl_, table_bytes * compiled_.size(), GL_DYNAMIC_DRAW);
    const Status clean = {};
    status_ = make_buffer(gl_, sizeof clean, GL_DYNAMIC_COPY, &clean);
    carried_ = make_buffer(gl_, 4 * (carried_words + 1), GL_DYNAMIC_COPY);
    std::vector<float> entries = all_entries(program_);
    entries.emplace_back();  // A buffer cannot be empty.
    entries_ = make_buffer(gl_, entries.size() * sizeof(float), GL_STATIC_DRAW, entries.data());
    samples_ = make_buffer(gl_, batch_bytes, GL_DYNAMIC_COPY);
    for (Buffer& staging : staging_)
        staging = make_buffer(gl_, batch_bytes + sizeof(Status), GL_STREAM_READ);
    for (const GLenum format : view_formats) views_.push_back(make_view(gl_, samples_, format));
    gl_.check("allocating");
}

void Runner::upload_tables(const ir::Moment& moment) {
    if (moment_ == moment) return;
    if (moment.planes && (!moment_ || moment_->planes != moment.planes))
        upload_planes(*moment.planes);
    moment_ = moment;
    const std::vector<double> values = ir::uniform_values(program_, moment);
    gl_.bind_buffer(GL_COPY_WRITE_BUFFER, tables_.name());
    for (std::size_t i = 0; i < shaders_.stages.size(); ++i) {
        const std::vector<TableRow> rows = shaders_.stages[i].table.fill(values);
        gl_.buffer_sub_data(GL_COPY_WRITE_BUFFER, i * table_bytes, rows.size() * sizeof(TableRow),
                            rows.data());
    }
}

void Runner::upload_planes(const ir::Planes& planes) {
    planes_.clear();
    for (const int number : program_.planes_read()) {
        const ir::Plane& plane = *planes[number];
        const auto [width, height, depth] = plane.box().size;
        if (std::max(width, height) > gl_.limit(GL_MAX_TEXTURE_SIZE) ||
            depth > gl_.limit(GL_MAX_ARRAY_TEXTURE_LAYERS)) {
            throw Error(
                fmt::format("a filter needs a texture of {}x{}x{}, which is too large for this GPU",
                            width, height, depth),
                "use a smaller size, or --backend cpu");
        }
        planes_[number] = make_texture(gl_, GL_TEXTURE_2D_ARRAY);
        gl_.tex_storage_3d(GL_TEXTURE_2D_ARRAY, 1, GL_R32F, width, height, depth);
        gl_.pixel_storei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(plane.stride()));
        gl_.tex_sub_image_3d(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, width, height, depth, GL_RED,
                             GL_FLOAT, plane.row(0));
    }
    gl_.check("taking a filter's result");
}

void Runner::release_planes() {
    moment_.reset();
    planes_.clear();
}

void Runner::dispatch(Rectangle batch, Rectangle part) {
    const auto texels = static_cast<int>(rounded_up(std::size_t{1} * batch.width * batch.height));
    for (std::size_t i = 0; i < compiled_.size(); ++i) {
        gl_.use_program(compiled_[i]->name());
        gl_.bind_buffer_range(GL_UNIFORM_BUFFER, 0, tables_.name(), i * table_bytes, table_bytes);
        for (GLenum unit = GL_TEXTURE0; const int plane : shaders_.stages[i].planes) {
            gl_.active_texture(unit++);
            gl_.bind_texture(GL_TEXTURE_2D_ARRAY, planes_.at(plane).name());
        }
        gl_.uniform4i(rectangle_uniform, part.x, part.y, part.width, part.height);
        gl_.uniform4i(batch_uniform, batch.x, batch.y, batch.width, texels);
        gl_.dispatch_compute(divide_up(part.width, group_width),
                             divide_up(part.height, group_height), 1);
        gl_.memory_barrier(GL_SHADER_STORAGE_BARRIER_BIT);
        ++dispatches_;
    }
    gl_.flush();  // The driver's watchdog times each submission.
}

void Runner::compute(const ir::Moment& moment, Rectangle batch) {
    upload_tables(moment);
    for (GLuint unit = 0; unit < views_.size(); ++unit) {
        gl_.bind_image_texture(unit, views_[unit].name(), 0, GL_FALSE, 0, GL_WRITE_ONLY,
                               view_formats[unit]);
    }
    gl_.bind_buffer_base(GL_SHADER_STORAGE_BUFFER, status_binding, status_.name());
    gl_.bind_buffer_base(GL_SHADER_STORAGE_BUFFER, carried_binding, carried_.name());
    gl_.bind_buffer_base(GL_SHADER_STORAGE_BUFFER, entries_binding, entries_.name());
    for (int y = 0; y < batch.height; y += dispatch_height_) {
        for (int x = 0; x < batch.width; x += dispatch_width_) {
            dispatch(batch, {x, y, std::min(dispatch_width_, batch.width - x),
                             std::min(dispatch_height_, batch.height - y)});
        }
    }
    computed_bytes_ = offset_of(stores_.size(), std::size_t{1} * batch.width * batch.height);
}

/// Copied aside, the samples can be read while the next batch is computed.
void Runner::start_read_back() {
    const Buffer& staging = staging_[batches_++ % most_in_flight];
    const std::size_t bytes = computed_bytes_;
    gl_.memory_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl_.bind_buffer(GL_COPY_WRITE_BUFFER, staging.name());
    gl_.bind_buffer(GL_COPY_READ_BUFFER, samples_.name());
    gl_.copy_buffer_sub_data(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, bytes);
    gl_.bind_buffer(GL_COPY_READ_BUFFER, status_.name());
    gl_.copy_buffer_sub_data(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, bytes, sizeof(Status));
    flights_.push_back({&staging, bytes, dispatches_, make_fence(gl_)});
    gl_.flush();
    gl_.check("computing");
}

bool Runner::collect(image::Bytes& samples) {
    const Flight flight = std::move(flights_.front());
    flights_.pop_front();
    constexpr GLuint64 one_second = 1000000000;
    while (gl_.client_wait_sync(flight.computed.name(), 0, one_second) == GL_TIMEOUT_EXPIRED) {
        gl_.check("computing");
    }

    // The status comes last, and is trusted only if it counts exactly the dispatches so far.
    Status status = {~flight.dispatches};
    samples.resize(flight.bytes + sizeof status);
    std::memcpy(samples.data() + flight.bytes, &status, sizeof status);
    gl_.bind_buffer(GL_COPY_READ_BUFFER, flight.staging->name());
    gl_.get_buffer_sub_data(GL_COPY_READ_BUFFER, 0, samples.size(), samples.data());
    gl_.check("reading back");
    std::memcpy(&status, samples.data() + flight.bytes, sizeof status);
    samples.resize(flight.bytes);

    if (status[loops_cut_short] != 0) {
        throw Error("the GPU's driver cut a loop short",
                    "use fewer octaves in one node, or --backend cpu");
    }
    if (status[not_finite] != 0) return false;
    if (status[dispatches_done] == flight.dispatches) return true;
    throw Error("the GPU did not do all the work that it was given", "--backend cpu needs no GPU");
}

}  // namespace texkiln::gpu
