find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED)

add_library(texkiln_analyze STATIC findings.cpp plane.cpp sheet.cpp subject.cpp)
target_include_directories(texkiln_analyze SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
target_link_libraries(texkiln_analyze PUBLIC texkiln_bake)
# Plain complex products, without the library call that sorts out infinities.
set_source_files_properties(plane.cpp PROPERTIES COMPILE_OPTIONS
  $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
