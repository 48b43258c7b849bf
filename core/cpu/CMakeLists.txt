# Highway's headers alone: loading its shared library would cost more than a small render.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

add_library(texkiln_cpu STATIC finite.cpp interpreter.cpp schedule.cpp simd.cpp)
target_link_libraries(texkiln_cpu PUBLIC texkiln_ir)

# Compiles the kernels for one instruction set. They are optimised in every build type, so that no
# out-of-line copy of a shared inline function is left with instructions that other CPUs lack.
function(texkiln_add_simd name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "HIGHWAY" "FLAGS")
  add_library(texkiln_${name} OBJECT noise_routines.cpp routines.cpp)
  target_compile_options(texkiln_${name} PRIVATE -O3 ${ARG_FLAGS})
  target_compile_definitions(texkiln_${name} PRIVATE TEXKILN_SIMD=${name})
  if(ARG_HIGHWAY)
    # The portable build has the same loops, and takes a fraction of the time to sanitize.
    target_compile_options(texkiln_${name} PRIVATE ${NOT_SANITIZED})
    target_include_directories(texkiln_${name} SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
    target_compile_definitions(texkiln_${name} PRIVATE TEXKILN_HIGHWAY_TARGET=${ARG_HIGHWAY}
      HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES)
  endif()
  target_sources(texkiln_cpu PRIVATE $<TARGET_OBJECTS:texkiln_${name}>)
endfunction()

set_source_files_properties(noise_routines.cpp PROPERTIES COMPILE_OPTIONS "${NOT_SANITIZED}")
texkiln_add_simd(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mf16c)
  set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Otherwise GCC copies structs of vectors through memory in 16-byte pieces, and builds each
    # constant anew from a general register. That costs noise about a quarter of its speed.
    set(tuning --param=sra-max-scalarization-size-Ospeed=2048 -mtune-ctrl=^inter_unit_moves_to_vec)
    list(APPEND avx2 ${tuning} -mmove-max=256 -mstore-max=256)
    list(APPEND avx512 ${tuning} -mmove-max=512 -mstore-max=512)
  endif()
  texkiln_add_simd(avx2 HIGHWAY HWY_AVX2 FLAGS ${avx2})
  texkiln_add_simd(avx512 HIGHWAY HWY_AVX3 FLAGS ${avx512})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # Highway marks all of its functions as needing the crypto extension. We use none that does.
  texkiln_add_simd(neon HIGHWAY HWY_NEON FLAGS -march=armv8-a+crypto)
endif()
