find_package(TBB REQUIRED)

texkiln_sources_here(sources)
add_library(texkiln_filters STATIC ${sources})
target_link_libraries(texkiln_filters PUBLIC texkiln_cpu PRIVATE TBB::tbb)
# Loops that select are vectorised only if nothing can trap.
target_compile_options(texkiln_filters PRIVATE -O3 -fno-trapping-math)
