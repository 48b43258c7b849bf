// Packs bits into bytes in deflate's order, the least significant first.
#pragma once

#include <cstdint>
#include <cstring>

namespace texkiln::image::png {

class BitWriter {
public:
    static constexpr unsigned most_bits = 56;

    /// The buffer needs eight bytes of slack beyond the last that is kept.
    explicit BitWriter(std::uint8_t* out) : out_(out) {}

    /// `bits` must be below 2^count, and `count` no more than most_bits.
    void put(std::uint64_t bits, unsigned count) {
        held_ |= bits << held_count_;
        held_count_ += count;
        std::memcpy(out_, &held_, sizeof held_);
        out_ += held_count_ / 8;
        held_ >>= held_count_ & ~7U;
        held_count_ %= 8;
    }

    void pad_to_byte() { put(0, (8 - held_count_) % 8); }

    /// Just past the last whole byte.
    std::uint8_t* end() const { return out_; }

private:
    std::uint8_t* out_;
    std::uint64_t held_ = 0;
    unsigned held_count_ = 0;
};

}  // namespace texkiln::image::png
