// Lanes that record a shader instead of computing. They write to the current Listing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "core/gpu/listing.h"

namespace texkiln::gpu {

struct Mask {
    Term term = Term::none;
};

struct Float {
    static constexpr Scalar type = Scalar::real;
    Term term = Term::none;

    Float() = default;
    Float(float number);
    explicit Float(Term recorded) : term(recorded) {}
};

struct Word {
    static constexpr Scalar type = Scalar::word;
    Term term = Term::none;

    Word() = default;
    Word(std::uint32_t number);
    explicit Word(Term recorded) : term(recorded) {}
};

/// The shortest decimal that reads back as the same finite float.
std::string float_literal(float number);

/// A value that the shader has under this name or expression.
template <class T>
T named(const std::string& text) {
    return T(Listing::current().atom(T::type, text));
}

Mask operator&(Mask a, Mask b);
Mask operator|(Mask a, Mask b);
Mask operator!(Mask a);

Float operator+(Float a, Float b);
Float operator-(Float a, Float b);
Float operator*(Float a, Float b);
Float operator/(Float a, Float b);
Float operator-(Float a);
Mask operator<(Float a, Float b);
Mask operator<=(Float a, Float b);
Mask operator>(Float a, Float b);
Mask operator==(Float a, Float b);
Float min(Float a, Float b);
Float max(Float a, Float b);
Float abs(Float a);
Float floor(Float a);
Float sqrt(Float a);
Float fma(Float a, Float b, Float c);
inline Float fnma(Float a, Float b, Float c) {
    return fma(-a, b, c);
}
Float select(Mask m, Float a, Float b);

Word operator+(Word a, Word b);
Word operator*(Word a, Word b);
Word operator^(Word a, Word b);
Word operator&(Word a, Word b);
Word operator|(Word a, Word b);
Word operator<<(Word a, int count);
Word operator>>(Word a, int count);
Word select(Mask m, Word a, Word b);

Word bits_of(Float a);
Float from_bits(Word a);
Float signed_to_float(Word a);

struct ShaderLanes {
    using F = Float;
    using U = Word;
    using M = Mask;

    template <class T>
    class Variable {
    public:
        Variable() : Variable(T(0)) {}
        explicit Variable(T initial) : name_(Listing::current().declare(T::type, initial.term)) {}
        Variable(const Variable&) = delete;
        Variable& operator=(const Variable&) = delete;

        Variable& operator=(T value) {
            Listing::current().statement("$ = $;", {name_, value.term});
            return *this;
        }

        operator T() const { return T(Listing::current().read(name_)); }

    private:
        Term name_;
    };

    static void when(M mask, const std::function<void()>& body);
    static void repeat(int first, int last, const std::function<void(F)>& body);
};

}  // namespace texkiln::gpu
