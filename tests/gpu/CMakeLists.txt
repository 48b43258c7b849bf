find_package(nlohmann_json 3.11 REQUIRED)
find_library(REAL_EGL EGL REQUIRED)

add_library(texkiln_test_shader STATIC run_shader.cpp)
target_link_libraries(texkiln_test_shader PUBLIC texkiln_gpu)

add_library(fake_egl MODULE fake_egl.cpp)
target_link_libraries(fake_egl PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(fake_egl PRIVATE REAL_EGL="${REAL_EGL}")
set_target_properties(fake_egl PROPERTIES
  OUTPUT_NAME EGL SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)

# The parity test needs nothing but a driver, so that it can be carried to a machine with a GPU.
texkiln_add_tests(parity SOURCES parity_test.cpp LIBRARIES texkiln_test_evaluate texkiln_test_shader)

texkiln_add_tests(gpu
  SOURCES backend_test.cpp export_test.cpp
  LIBRARIES texkiln_test_command texkiln_test_evaluate texkiln_test_shader nlohmann_json::nlohmann_json)
target_compile_definitions(gpu_tests PRIVATE FAKE_EGL_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/fake")
add_dependencies(gpu_tests fake_egl)
