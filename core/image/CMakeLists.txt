find_package(Threads REQUIRED)
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET GLOBAL OpenImageIO)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

# Static, because every shared library adds to the start-up time of every run.
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(LIBDEFLATE_ARCHIVE libdeflate.a REQUIRED)

add_library(texkiln_oiio MODULE oiio/module.cpp)
target_link_libraries(texkiln_oiio PRIVATE PkgConfig::OpenImageIO fmt::fmt)
set_target_properties(texkiln_oiio PROPERTIES
  PREFIX "" OUTPUT_NAME texkiln-oiio CXX_VISIBILITY_PRESET hidden)
install(TARGETS texkiln_oiio LIBRARY DESTINATION lib/texkiln)

add_library(texkiln_image STATIC
  atlas.cpp
  drawing.cpp
  format.cpp
  npy_writer.cpp
  oiio/loader.cpp
  oiio/oiio_writer.cpp
  output_file.cpp
  png/deflate.cpp
  png/filter.cpp
  png/huffman.cpp
  png/literal_packer.cpp
  png/png_writer.cpp
  reader.cpp
  stb_writer.cpp
  temporary_file.cpp
  text_writer.cpp
  writer.cpp)
set_source_files_properties(png/deflate.cpp png/filter.cpp png/huffman.cpp png/literal_packer.cpp
  stb_writer.cpp PROPERTIES COMPILE_OPTIONS -O3)
target_include_directories(texkiln_image SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(texkiln_image
  PUBLIC texkiln_base
  PRIVATE ${ZLIB_ARCHIVE} ${LIBDEFLATE_ARCHIVE} Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(texkiln_image texkiln_oiio)
