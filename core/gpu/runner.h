// Runs a program on a device, a batch of texels at a time.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "core/gpu/compute_shader.h"
#include "core/gpu/device.h"
#include "core/gpu/gl_objects.h"
#include "core/image/bytes.h"

namespace texkiln::gpu {

struct Rectangle {
    int x;
    int y;
    int width;
    int height;
};

/// All failures are Errors. Only the device's thread may use it.
class Runner {
public:
    static constexpr std::size_t most_in_flight = 2;

    /// Compiles, and allocates for batches of whole rows from images of up to this size. The device
    /// and the program must outlive it.
    Runner(const Device& device, const ir::Program& program, std::vector<Store> stores, int width,
           int height);

    int rows_per_batch() const { return rows_per_batch_; }

    /// Where a store starts in the bytes of a batch with this many texels.
    std::size_t offset_of(std::size_t store, std::size_t texels) const;

    /// Starts on a batch and returns, perhaps before it is done.
    void submit(const ir::Moment& moment, Rectangle batch) {
        compute(moment, batch);
        start_read_back();
    }

    /// The two halves of submit, for timing them apart.
    void compute(const ir::Moment& moment, Rectangle batch);
    void start_read_back();

    /// Reads back the oldest batch in flight. Returns whether all of its values were finite.
    bool collect(image::Bytes& samples);

    /// Forgets the moment, and with it the planes that it holds.
    void release_planes();

private:
    struct Flight {
        const Buffer* staging;
        std::size_t bytes;
        std::uint32_t dispatches;  ///< What the status must say.
        Fence computed;
    };

    void plan(int width, int height);
    void allocate(std::size_t batch_bytes);
    void upload_tables(const ir::Moment& moment);
    void upload_planes(const ir::Planes& planes);
    void dispatch(Rectangle batch, Rectangle part);

    const Gl& gl_;
    const ir::Program& program_;
    std::vector<Store> stores_;
    ComputeShaders shaders_;
    std::vector<std::shared_ptr<const ShaderProgram>> compiled_;
    int rows_per_batch_ = 0;
    int dispatch_width_ = 0;
    int dispatch_height_ = 0;
    Buffer tables_;
    Buffer status_;
    Buffer carried_;
    Buffer entries_;
    Buffer samples_;
    std::vector<Texture> views_;
    std::map<int, Texture> planes_;
    std::array<Buffer, most_in_flight> staging_;
    std::deque<Flight> flights_;
    std::optional<ir::Moment> moment_;  ///< The one whose tables are uploaded.
    std::size_t computed_bytes_ = 0;
    std::size_t batches_ = 0;
    std::uint32_t dispatches_ = 0;
};

}  // namespace texkiln::gpu
