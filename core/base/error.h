// What goes wrong with a user's input or output, and where.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>
#include <vector>

namespace texkiln {

/// A text that diagnostics can point into.
struct Source {
    std::string name;
    std::string text;
    bool is_argument = false;  ///< Whether it is the value of the option `name`, not a file.
};

/// Half-open byte offsets into a source. A span without a source points nowhere.
struct Span {
    std::shared_ptr<const Source> source;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

struct Diagnostic {
    Span where;
    std::string message;
    std::string hint;  ///< Empty unless there is something useful to suggest.

    /// "file:line:column: error: message", the line with a caret under it, and the hint.
    std::string to_string() const;
};

/// Bad input or a failed output. Our own mistakes are assertions instead.
class Error : public std::exception {
public:
    explicit Error(std::string message, std::string hint = {});
    Error(Span where, std::string message, std::string hint = {});
    explicit Error(std::vector<Diagnostic> diagnostics);

    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    const char* what() const noexcept override { return diagnostics_.front().message.c_str(); }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// Returns `step()`. An Error from it that points nowhere is made to point at `where`.
template <class Step>
auto located(const Span& where, Step&& step) {
    try {
        return step();
    } catch (const Error& error) {
        const Diagnostic& first = error.diagnostics().front();
        if (first.where.source) throw;
        throw Error(where, first.message, first.hint);
    }
}

/// Gathers the errors of independent steps, so that one run reports them all.
class ErrorList {
public:
    /// Runs `step`, and keeps the Error that it throws. Returns whether it succeeded.
    template <class Step>
    bool attempt(Step&& step) {
        try {
            step();
            return true;
        } catch (const Error& error) {
            add(error);
            return false;
        }
    }

    void add(const Error& error);

    /// Throws everything gathered, in source order. Does nothing if all went well.
    void throw_if_any();

private:
    std::vector<Diagnostic> diagnostics_;
};

}  // namespace texkiln
