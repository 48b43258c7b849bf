find_package(TBB REQUIRED)
# The header alone, since a shared library would add to the start-up time of every run.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

texkiln_sources_here(sources)
add_library(texkiln_batch STATIC ${sources})
target_include_directories(texkiln_batch SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(texkiln_batch PUBLIC texkiln_bake PRIVATE TBB::tbb)
set_source_files_properties(plan.cpp PROPERTIES
  COMPILE_DEFINITIONS TEXKILN_VERSION="${PROJECT_VERSION}")
