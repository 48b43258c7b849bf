find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)
find_package(TBB REQUIRED)

texkiln_sources_here(sources)
add_library(texkiln_analyze STATIC ${sources})
target_include_directories(texkiln_analyze SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
target_link_libraries(texkiln_analyze PUBLIC texkiln_bake PRIVATE TBB::tbb)
# Plain complex products, without the library call that sorts out infinities.
set_source_files_properties(plane.cpp PROPERTIES COMPILE_OPTIONS
  $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
set_source_files_properties(preview_maps.cpp preview_material.cpp preview_studio.cpp
  PROPERTIES COMPILE_OPTIONS -O3)
