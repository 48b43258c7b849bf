find_package(TBB REQUIRED)

texkiln_sources_here(sources)
add_library(texkiln_bake STATIC ${sources})
target_link_libraries(texkiln_bake PUBLIC texkiln_compile texkiln_filters texkiln_gpu texkiln_image
                      PRIVATE TBB::tbb)
set_source_files_properties(statistics.cpp PROPERTIES COMPILE_OPTIONS -O3)
