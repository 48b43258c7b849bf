#include "core/gpu/shader_lanes.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace texkiln::gpu {
namespace {

template <class... Operands>
Term define(Scalar type, std::string_view pattern, Operands... operands) {
    return Listing::current().define(type, std::string(pattern), {operands.term...});
}

template <class... Operands>
Float real(std::string_view pattern, Operands... operands) {
    return Float(define(Scalar::real, pattern, operands...));
}

template <class... Operands>
Word word(std::string_view pattern, Operands... operands) {
    return Word(define(Scalar::word, pattern, operands...));
}

template <class... Operands>
Mask mask(std::string_view pattern, Operands... operands) {
    return {define(Scalar::mask, pattern, operands...)};
}

const Dialect& dialect() {
    return Listing::current().dialect();
}

}  // namespace

std::string float_literal(float number) {
    std::string text = fmt::to_string(number);
    if (text.find_first_of(".e") == std::string::npos) text += ".0";
    return std::signbit(number) ? "(" + text + ")" : text;
}

Float::Float(float number)
    : Float(std::isfinite(number) ? named<Float>(float_literal(number))
                                  : from_bits(std::bit_cast<std::uint32_t>(number))) {}

Word::Word(std::uint32_t number) : Word(named<Word>(fmt::format("0x{:X}u", number))) {}

// clang-format off
Mask operator&(Mask a, Mask b) { return mask("($ && $)", a, b); }
Mask operator|(Mask a, Mask b) { return mask("($ || $)", a, b); }
Mask operator!(Mask a) { return mask("(!$)", a); }

Float operator+(Float a, Float b) { return real("($ + $)", a, b); }
Float operator-(Float a, Float b) { return real("($ - $)", a, b); }
Float operator*(Float a, Float b) { return real("($ * $)", a, b); }
Float operator/(Float a, Float b) { return real("($ / $)", a, b); }
Float operator-(Float a) { return real("(-$)", a); }
Mask operator<(Float a, Float b) { return mask("($ < $)", a, b); }
Mask operator<=(Float a, Float b) { return mask("($ <= $)", a, b); }
Mask operator>(Float a, Float b) { return mask("($ > $)", a, b); }
Mask operator==(Float a, Float b) { return mask("($ == $)", a, b); }
// The built-in min and max may drop a NaN.
Float min(Float a, Float b) { return select(b < a, b, a); }
Float max(Float a, Float b) { return select(b > a, b, a); }
Float abs(Float a) { return real("abs($)", a); }
Float floor(Float a) { return real("floor($)", a); }
Float sqrt(Float a) { return real("sqrt($)", a); }
Float fma(Float a, Float b, Float c) { return real(dialect().fma, a, b, c); }
Float select(Mask m, Float a, Float b) { return real("($ ? $ : $)", m, a, b); }

Word operator+(Word a, Word b) { return word("($ + $)", a, b); }
Word operator*(Word a, Word b) { return word("($ * $)", a, b); }
Word operator^(Word a, Word b) { return word("($ ^ $)", a, b); }
Word operator&(Word a, Word b) { return word("($ & $)", a, b); }
Word operator|(Word a, Word b) { return word("($ | $)", a, b); }
Word operator<<(Word a, int count) { return word(fmt::format("($ << {})", count), a); }
Word operator>>(Word a, int count) { return word(fmt::format("($ >> {})", count), a); }
Word select(Mask m, Word a, Word b) { return word("($ ? $ : $)", m, a, b); }

Float from_bits(Word a) { return real(dialect().from_bits, a); }
Float signed_to_float(Word a) { return real("float(int($))", a); }
// clang-format on

Word bits_of(Float a) {
    // `precise` reaches only what leads to a float variable, so the float must be given one.
    return word(dialect().bits_of, Float(Listing::current().keep(a.term)));
}

void ShaderLanes::when(M mask, const std::function<void()>& body) {
    Listing::current().statement("if ($) {", {mask.term});
    body();
    Listing::current().statement("}");
}

void ShaderLanes::repeat(int first, int last, const std::function<void(F)>& body) {
    const std::string counter = Listing::current().fresh_name();
    Listing::current().statement(
        fmt::format("for (int {0} = {1}; {0} <= {2}; ++{0}) {{", counter, first, last));
    body(named<F>(fmt::format("float({})", counter)));
    Listing::current().statement("}");
}

}  // namespace texkiln::gpu
