// The statements of one shader function, as kernels record them.
#pragma once

#include <string>
#include <vector>

#include "core/gpu/dialect.h"

namespace texkiln::gpu {

enum class Scalar { real, word, mask };

/// "float", "uint" or "bool".
std::string_view name_of(Scalar type);

/// Stands for a value in a listing.
enum Term : int { none = -1 };

/// Values are immutable and named by number. When printed, those that nothing uses are dropped and
/// those used once are written in place.
class Listing {
public:
    /// The listing that lanes on this thread record into: the newest that is alive.
    static Listing& current();

    explicit Listing(const Dialect& dialect);
    Listing(const Listing&) = delete;
    Listing& operator=(const Listing&) = delete;
    ~Listing();

    /// A literal or a name, which is repeated wherever it is used.
    Term atom(Scalar type, std::string text);

    /// A pure expression. In `pattern`, each "$" stands for the next operand.
    Term define(Scalar type, std::string pattern, std::vector<Term> operands);

    /// Has the value stored under a name even if it is used only once. Returns it.
    Term keep(Term value);

    /// A variable that statements may assign to, and its value at this point.
    Term declare(Scalar type, Term initial);
    Term read(Term variable);

    /// A line with an effect. One that ends in "{" opens a block, and "}" closes it.
    void statement(std::string pattern, std::vector<Term> operands = {});

    const Dialect& dialect() const { return dialect_; }

    /// A name that no value has.
    std::string fresh_name();

    /// The statements, indented by one level.
    std::string print() const;

private:
    enum class Kind { atom, value, stored, statement };

    struct Entry {
        Kind kind;
        Scalar type;
        std::string pattern;
        std::vector<Term> operands;
        int block;
    };

    Term add(Kind kind, Scalar type, std::string pattern, std::vector<Term> operands);

    std::vector<Entry> entries_;
    std::vector<int> open_blocks_ = {0};
    const Dialect& dialect_;
    int names_ = 0;
    Listing* outer_;
};

}  // namespace texkiln::gpu
