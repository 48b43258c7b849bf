add_executable(noise_bench fastnoise.cpp noise_bench.cpp)
target_link_libraries(noise_bench PRIVATE texkiln_compile texkiln_cpu ${CMAKE_DL_LIBS})

add_executable(gpu_bench gpu_bench.cpp)
target_link_libraries(gpu_bench PRIVATE texkiln_test_evaluate texkiln_test_shader)

add_executable(techniques_bench techniques_bench.cpp)
target_link_libraries(techniques_bench PRIVATE texkiln_bake texkiln_test_evaluate)

add_executable(peer_png fastnoise.cpp peer_png.cpp)
target_include_directories(peer_png SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_compile_options(peer_png PRIVATE -O3 -fno-trapping-math)
target_link_libraries(peer_png PRIVATE texkiln_base ${CMAKE_DL_LIBS})
