find_package(doctest REQUIRED)

# Test code is mostly assertions, which take far longer to optimise than to run.
set(TEST_OPTIONS -O1)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  set(TEST_OPTIONS -O0 -fno-sanitize=fuzzer-no-link -DTEXKILN_SANITIZED)
endif()

add_library(texkiln_test_main STATIC support/main.cpp)
target_link_libraries(texkiln_test_main PUBLIC doctest::doctest)
target_compile_options(texkiln_test_main PUBLIC ${TEST_OPTIONS})
target_compile_definitions(texkiln_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

file(GLOB examples CONFIGURE_DEPENDS support/*examples.cpp)
add_library(texkiln_test_evaluate STATIC support/evaluate.cpp ${examples})
target_link_libraries(texkiln_test_evaluate PUBLIC texkiln_compile texkiln_filters)
target_compile_definitions(texkiln_test_evaluate PUBLIC TEXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(texkiln_test_evaluate PRIVATE ${TEST_OPTIONS})

add_library(texkiln_test_command STATIC support/command.cpp)
target_link_libraries(texkiln_test_command PUBLIC texkiln_test_decode texkiln_test_main fmt::fmt)
target_compile_definitions(texkiln_test_command PRIVATE TEXKILN_BUILD_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(texkiln_test_command texkiln)

add_custom_target(tested)  # All that the tests need, without the benchmarks.

# One executable, and one CTest entry, for each folder of tests.
function(texkiln_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${ARG_SOURCES})
  target_link_libraries(${name}_tests PRIVATE texkiln_test_main ${ARG_LIBRARIES})
  add_dependencies(tested ${name}_tests)
  add_test(NAME ${name} COMMAND ${name}_tests)
  set(support ${PROJECT_SOURCE_DIR}/tests/support)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${support}/lsan.supp;TSAN_OPTIONS=suppressions=${support}/tsan.supp")
endfunction()

add_subdirectory(core)
add_subdirectory(image)
add_subdirectory(cli)
add_subdirectory(gpu)
add_subdirectory(bench)
add_subdirectory(fuzz)
