find_package(doctest REQUIRED)

# Test code is mostly assertions, which take far longer to optimise than to run.
set(TEST_OPTIONS -O1)

add_library(texkiln_test_main STATIC support/main.cpp)
target_link_libraries(texkiln_test_main PUBLIC doctest::doctest)
target_compile_options(texkiln_test_main PUBLIC ${TEST_OPTIONS})

# One executable, and one CTest entry, for each folder of tests.
function(texkiln_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE texkiln_test_main ${ARG_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

add_subdirectory(image)
