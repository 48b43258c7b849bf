// Compiles plain loops for the wider x86-64 processors too, and picks among them at start-up.
#pragma once

// Clang cannot dispatch on these levels. Whatever the function calls is inlined, so that it is
// compiled for the same processor.
#if defined(__x86_64__) && !defined(__clang__)
#define TEXKILN_HOT_LOOP \
    [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define TEXKILN_HOT_LOOP [[gnu::flatten]]
#endif
