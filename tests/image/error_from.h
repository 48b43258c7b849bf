// Lets a test compare the whole of an error.
#pragma once

#include <string>

#include "core/base/error.h"

namespace texkiln::test {

/// "message" or "message; hint" of the Error that `step` throws, or nothing if it succeeds.
template <class Step>
std::string error_from(Step step) {
    try {
        step();
        return "";
    } catch (const Error& error) {
        const Diagnostic& first = error.diagnostics().front();
        return first.hint.empty() ? first.message : first.message + "; " + first.hint;
    }
}

}  // namespace texkiln::test
