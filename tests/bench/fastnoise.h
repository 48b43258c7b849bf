// FastNoise2, loaded at run time through its C interface.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace texkiln::bench {

class FastNoise {
public:
    using Node = std::shared_ptr<void>;

    /// Loads the shared library, and holds it to one of our instruction sets.
    FastNoise(const std::string& path, std::string_view simd);

    Node make(std::string_view type) const;
    void set(const Node& node, std::string_view variable, float value) const;
    void set(const Node& node, std::string_view variable, int value) const;
    void set_source(const Node& node, const Node& source) const;

    /// Fills `out` with a grid of unit steps, whose size has 2 to 4 numbers other than 0.
    void generate(const Node& node, float* out, std::array<int, 4> size, int seed) const;
    void generate_rows(const Node& node, float* out, int width, int top, int rows, int seed) const;
    void generate_tiling(const Node& node, float* out, int width, int height, int seed) const;

private:
    template <class Result, class... Arguments>
    Result call(const char* function, Arguments... arguments) const;

    /// The index of a node's setting among its "Variable" or "Hybrid" ones, or -1.
    int find(const Node& node, const std::string& family, std::string_view name) const;

    void* library_;
    unsigned features_;
};

}  // namespace texkiln::bench
