// A SIMD vector of texels, in the instruction set that the including file is compiled for.
#pragma once

#include <hwy/highway.h>

#include <cstdint>
#include <span>

#include "core/kernels/hash.h"

// Each instruction set gets its own types, so that the linker never merges their code.
namespace texkiln::cpu::TEXKILN_SIMD {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::uint32_t> words;
constexpr hn::ScalableTag<std::int32_t> signed_words;

struct Mask {
    hn::Mask<decltype(floats)> raw;

    friend Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
    friend Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
    friend Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
    friend bool any(Mask a) { return !hn::AllFalse(floats, a.raw); }
};

struct Float {
    hn::Vec<decltype(floats)> raw;

    Float() = default;
    Float(float number) : raw(hn::Set(floats, number)) {}
    Float(decltype(raw) vector) : raw(vector) {}

    friend Float operator+(Float a, Float b) { return a.raw + b.raw; }
    friend Float operator-(Float a, Float b) { return a.raw - b.raw; }
    friend Float operator*(Float a, Float b) { return a.raw * b.raw; }
    friend Float operator/(Float a, Float b) { return a.raw / b.raw; }
    friend Float operator-(Float a) { return hn::Neg(a.raw); }
    friend Mask operator<(Float a, Float b) { return {a.raw < b.raw}; }
    friend Mask operator<=(Float a, Float b) { return {a.raw <= b.raw}; }
    friend Mask operator>(Float a, Float b) { return {a.raw > b.raw}; }
    friend Mask operator==(Float a, Float b) { return {a.raw == b.raw}; }
    friend Float abs(Float a) { return hn::Abs(a.raw); }
    friend Float floor(Float a) { return hn::Floor(a.raw); }
    friend Float sqrt(Float a) { return hn::Sqrt(a.raw); }
    friend Float fma(Float a, Float b, Float c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
    friend Float fnma(Float a, Float b, Float c) { return hn::NegMulAdd(a.raw, b.raw, c.raw); }
    friend Float select(Mask m, Float a, Float b) { return hn::IfThenElse(m.raw, a.raw, b.raw); }

#if HWY_ARCH_X86
    // These instructions are a compare and select that falls back on the second operand.
    friend Float min(Float a, Float b) {
        return hn::Min(b.raw, a.raw);
    }
    friend Float max(Float a, Float b) {
        return hn::Max(b.raw, a.raw);
    }
#else
    friend Float min(Float a, Float b) {
        return select(b < a, b, a);
    }
    friend Float max(Float a, Float b) {
        return select(b > a, b, a);
    }
#endif
};

struct Word {
    hn::Vec<decltype(words)> raw;

    Word() = default;
    Word(std::uint32_t number) : raw(hn::Set(words, number)) {}
    Word(decltype(raw) vector) : raw(vector) {}

    friend Word operator+(Word a, Word b) { return a.raw + b.raw; }
    friend Word operator*(Word a, Word b) { return a.raw * b.raw; }
    friend Word operator^(Word a, Word b) { return hn::Xor(a.raw, b.raw); }
    friend Word operator&(Word a, Word b) { return hn::And(a.raw, b.raw); }
    friend Word operator|(Word a, Word b) { return hn::Or(a.raw, b.raw); }
    friend Word operator<<(Word a, int count) { return hn::ShiftLeftSame(a.raw, count); }
    friend Word operator>>(Word a, int count) { return hn::ShiftRightSame(a.raw, count); }
    friend Word select(Mask m, Word a, Word b) {
        return hn::IfThenElse(hn::RebindMask(words, m.raw), a.raw, b.raw);
    }
};

inline Word bits_of(Float a) {
    return hn::BitCast(words, a.raw);
}

inline Float from_bits(Word a) {
    return hn::BitCast(floats, a.raw);
}

inline Float signed_to_float(Word a) {
    return hn::ConvertTo(floats, hn::BitCast(signed_words, a.raw));
}

struct Lanes : kernels::ImmediateControl<Float> {
    using F = Float;
    using U = Word;
    using M = Mask;

    static constexpr int count = hn::MaxLanes(floats);

    static F load(const float* from) { return hn::LoadU(floats, from); }
    static void store(F a, float* to) { hn::StoreU(a.raw, floats, to); }

    /// The entries of a table at indices within it, which are truncated.
    static F gather(const float* table, F index) {
        return hn::GatherIndex(floats, table, hn::ConvertTo(signed_words, index.raw));
    }

    static F gather(const float* table, U index) {
        return hn::GatherIndex(floats, table, hn::BitCast(signed_words, index.raw));
    }

    /// Neighbouring texels mostly read neighbouring entries, which one load and a shuffle fetch
    /// several times faster than a gather. Any other positions are left to `otherwise`.
    template <class Otherwise>
    static F gather_near(std::span<const float> table, F position, Otherwise otherwise) {
        const U whole = kernels::whole_bits(floor(position));
        const std::uint32_t start = hn::GetLane(whole.raw) - (count / 2 - 1);
        const std::size_t first = start - hn::GetLane(kernels::whole_bits(F(0.0F)).raw);
        const auto within = whole.raw - hn::Set(words, start);
        const bool near = hn::AllTrue(words, (within & hn::Set(words, -count)) == hn::Zero(words));
        if (!near || first + count > table.size()) [[unlikely]]
            return otherwise();
        return hn::TableLookupLanes(hn::LoadU(floats, &table[first]),
                                    hn::IndicesFromVec(floats, within));
    }
};

}  // namespace texkiln::cpu::TEXKILN_SIMD
