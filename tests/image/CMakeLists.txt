find_package(PNG REQUIRED)

add_library(texkiln_test_decode STATIC decode.cpp)
target_link_libraries(texkiln_test_decode PRIVATE texkiln_base PkgConfig::OpenImageIO PNG::PNG)
target_compile_options(texkiln_test_decode PRIVATE ${TEST_OPTIONS})

add_executable(image_lone_writer lone_writer.cpp)
target_link_libraries(image_lone_writer PRIVATE texkiln_image)

texkiln_add_tests(image
  SOURCES formats_test.cpp output_test.cpp picture.cpp png_test.cpp process_test.cpp
          reader_test.cpp
  LIBRARIES texkiln_image texkiln_test_decode PkgConfig::OpenImageIO)
add_dependencies(image_tests image_lone_writer)
set_source_files_properties(process_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "LONE_WRITER=\"$<TARGET_FILE:image_lone_writer>\";EXR_MODULE=\"$<TARGET_FILE:texkiln_containers>\"")
