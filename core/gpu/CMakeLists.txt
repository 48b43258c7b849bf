# Headers only: libEGL is loaded when a GPU is asked for, and need not be there otherwise.
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
find_path(GL_INCLUDE_DIR GL/glcorearb.h REQUIRED)

add_library(texkiln_gpu STATIC
  compute_shader.cpp device.cpp export.cpp gl.cpp listing.cpp noise_function.cpp runner.cpp
  shader_lanes.cpp storer.cpp translator.cpp uniform_table.cpp)
target_include_directories(texkiln_gpu SYSTEM PUBLIC ${GL_INCLUDE_DIR} PRIVATE ${EGL_INCLUDE_DIR})
target_link_libraries(texkiln_gpu PUBLIC texkiln_ir PRIVATE ${CMAKE_DL_LIBS})
# Every kernel is inlined here only to print itself once.
set_source_files_properties(noise_function.cpp PROPERTIES COMPILE_OPTIONS "-O1;${NOT_SANITIZED}")
