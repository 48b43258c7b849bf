// A buffer that, unlike a vector, does not spend time zeroing what is about to be overwritten.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace texkiln::image {

class Bytes {
public:
    /// Keeps the contents when it shrinks, and loses them when it outgrows its capacity.
    void resize(std::size_t size) {
        if (size > capacity_) {
            data_ = std::make_unique_for_overwrite<Storage>(size);
            capacity_ = size;
        }
        size_ = size;
    }

    void assign(std::string_view text) {
        resize(text.size());
        std::copy(text.begin(), text.end(), data());
    }

    std::uint8_t* data() { return data_.get(); }
    const std::uint8_t* data() const { return data_.get(); }
    std::size_t size() const { return size_; }
    std::span<const std::uint8_t> span() const { return {data(), size_}; }

private:
    using Storage = std::uint8_t[];  // NOLINT(modernize-avoid-c-arrays): sized at run time.
    std::unique_ptr<Storage> data_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace texkiln::image
