// One texel at a time in standard C++: for constant folding and for the portable build.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/kernels/lanes.h"

namespace texkiln::kernels::scalar {

struct Mask {
    bool value;

    friend Mask operator&(Mask a, Mask b) { return {a.value && b.value}; }
    friend Mask operator|(Mask a, Mask b) { return {a.value || b.value}; }
    friend Mask operator!(Mask a) { return {!a.value}; }
    friend bool any(Mask a) { return a.value; }
};

struct Float {
    float value;

    Float() = default;
    Float(float number) : value(number) {}

    friend Float operator+(Float a, Float b) { return a.value + b.value; }
    friend Float operator-(Float a, Float b) { return a.value - b.value; }
    friend Float operator*(Float a, Float b) { return a.value * b.value; }
    friend Float operator/(Float a, Float b) { return a.value / b.value; }
    friend Float operator-(Float a) { return -a.value; }
    friend Mask operator<(Float a, Float b) { return {a.value < b.value}; }
    friend Mask operator<=(Float a, Float b) { return {a.value <= b.value}; }
    friend Mask operator>(Float a, Float b) { return {a.value > b.value}; }
    friend Mask operator==(Float a, Float b) { return {a.value == b.value}; }
    friend Float min(Float a, Float b) { return b.value < a.value ? b : a; }
    friend Float max(Float a, Float b) { return b.value > a.value ? b : a; }
    friend Float abs(Float a) { return std::fabs(a.value); }
    friend Float floor(Float a) { return std::floor(a.value); }
    friend Float sqrt(Float a) { return std::sqrt(a.value); }
    friend Float fma(Float a, Float b, Float c) { return std::fma(a.value, b.value, c.value); }
    friend Float fnma(Float a, Float b, Float c) { return fma(-a, b, c); }
    friend Float select(Mask m, Float a, Float b) { return m.value ? a : b; }
};

struct Word {
    std::uint32_t value;

    Word() = default;
    Word(std::uint32_t number) : value(number) {}

    friend Word operator+(Word a, Word b) { return a.value + b.value; }
    friend Word operator*(Word a, Word b) { return a.value * b.value; }
    friend Word operator^(Word a, Word b) { return a.value ^ b.value; }
    friend Word operator&(Word a, Word b) { return a.value & b.value; }
    friend Word operator|(Word a, Word b) { return a.value | b.value; }
    friend Word operator<<(Word a, int count) { return a.value << count; }
    friend Word operator>>(Word a, int count) { return a.value >> count; }
    friend Word select(Mask m, Word a, Word b) { return m.value ? a : b; }
};

inline Word bits_of(Float a) {
    return std::bit_cast<std::uint32_t>(a.value);
}

inline Float from_bits(Word a) {
    return std::bit_cast<float>(a.value);
}

inline Float signed_to_float(Word a) {
    return static_cast<float>(static_cast<std::int32_t>(a.value));
}

struct Lanes : ImmediateControl<Float> {
    using F = Float;
    using U = Word;
    using M = Mask;

    static constexpr int count = 1;

    static F load(const float* from) { return *from; }
    static F gather(const float* table, F index) { return table[static_cast<int>(index.value)]; }
    static F gather(const float* table, U index) { return table[index.value]; }
    static void store(F a, float* to) { *to = a.value; }
};

}  // namespace texkiln::kernels::scalar
