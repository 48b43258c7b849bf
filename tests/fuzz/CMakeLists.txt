option(TEXKILN_FUZZERS "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

# Every build compiles the targets, so that they keep up with the code.
add_library(texkiln_fuzz_targets OBJECT targets.cpp)
target_link_libraries(texkiln_fuzz_targets PUBLIC texkiln_cli)
target_compile_options(texkiln_fuzz_targets PRIVATE ${TEST_OPTIONS})

if(TEXKILN_FUZZERS)
  add_custom_target(fuzzers)
  foreach(name preset expression manifest)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE texkiln_fuzz_targets)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer
                        LINKER:--defsym=LLVMFuzzerTestOneInput=fuzz_${name})
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()
