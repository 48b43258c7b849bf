find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET GLOBAL OpenImageIO)
pkg_check_modules(Containers REQUIRED IMPORTED_TARGET OpenEXR>=3.1 libtiff-4>=4.5)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

# Static, because every shared library adds to the start-up time of every run.
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(LIBDEFLATE_ARCHIVE libdeflate.a REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp chunked/*.cpp png/*.cpp texture/*.cpp)
add_library(texkiln_image STATIC ${sources} modules/loader.cpp)
set_source_files_properties(chunked/predictors.cpp png/deflate.cpp png/filter.cpp png/huffman.cpp
  png/literal_packer.cpp stb_writer.cpp texture/texture_writer.cpp
  PROPERTIES COMPILE_OPTIONS -O3)
# stb_dxt reads bytes as words. Loops that select or round are vectorised only if nothing can trap.
set_source_files_properties(texture/blocks.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-strict-aliasing")
set_source_files_properties(texture/mip_loops.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
target_include_directories(texkiln_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(texkiln_image
  PUBLIC texkiln_base
  PRIVATE ${ZLIB_ARCHIVE} ${LIBDEFLATE_ARCHIVE} TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})

# A module is loaded, with the shared libraries that it links, only by a run that needs it.
function(texkiln_add_module name file_name)
  add_library(texkiln_${name} MODULE modules/${name}.cpp)
  target_link_libraries(texkiln_${name} PRIVATE ${ARGN})
  target_link_options(texkiln_${name} PRIVATE LINKER:--as-needed)
  set_target_properties(texkiln_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file_name} CXX_VISIBILITY_PRESET hidden)
  install(TARGETS texkiln_${name} LIBRARY DESTINATION lib/texkiln)
  add_dependencies(texkiln_image texkiln_${name})
endfunction()

texkiln_add_module(containers texkiln-exr-tiff PkgConfig::Containers)
texkiln_add_module(oiio texkiln-oiio PkgConfig::OpenImageIO fmt::fmt)
