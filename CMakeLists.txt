cmake_minimum_required(VERSION 3.25)
project(texkiln VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Bakes procedural textures from JSON noise graphs")

option(TEXKILN_TESTS "Build the tests and the benchmark" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A multiply-add that the compiler fused on its own would round differently between processors.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                    -Wno-missing-field-initializers)
# The loops that matter ask for -O3 themselves. Elsewhere it would only slow the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # Fires falsely inside std::string.
endif()
# For files that inline every noise kernel, which take minutes to compile with sanitizers. The tests
# run noise under Valgrind instead.
set(NOT_SANITIZED -fno-sanitize=all)
include_directories(${PROJECT_SOURCE_DIR})

# Sets `variable` to the sources in the current folder.
macro(texkiln_sources_here variable)
  file(GLOB ${variable} CONFIGURE_DEPENDS *.cpp)
endmacro()

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(core)
add_subdirectory(cli)
include(packaging/install.cmake)

if(TEXKILN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
