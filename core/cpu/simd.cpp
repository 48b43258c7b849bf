#include "core/cpu/simd.h"

#include <fmt/format.h>

#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"

namespace texkiln::cpu {

// clang-format off
namespace avx512 { extern const Routines routines; }
namespace avx2 { extern const Routines routines; }
namespace neon { extern const Routines routines; }
namespace portable { extern const Routines routines; }
// clang-format on

namespace {

std::vector<Simd> detect() {
    std::vector<Simd> found;
#if defined(__x86_64__)
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi2");
    const bool has_avx512 =
        __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    if (has_avx2 && has_avx512) found.push_back({"avx512", &avx512::routines});
    if (has_avx2) found.push_back({"avx2", &avx2::routines});
#elif defined(__aarch64__)
    found.push_back({"neon", &neon::routines});
#endif
    found.push_back({"portable", &portable::routines});
    return found;
}

}  // namespace

std::span<const Simd> available_simd() {
    static const std::vector<Simd> available = detect();
    return available;
}

const Simd& simd_named(std::string_view name) {
    const std::string wanted = lower_case(name);
    std::vector<std::string_view> names = {"auto"};
    for (const Simd& simd : available_simd()) {
        if (wanted == "auto" || wanted == simd.name) return simd;
        names.push_back(simd.name);
    }
    throw Error(fmt::format("this processor has no instruction set {}", in_quotes(name)),
                fmt::format("choose from: {}", fmt::join(names, ", ")));
}

}  // namespace texkiln::cpu
