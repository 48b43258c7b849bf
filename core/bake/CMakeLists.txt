find_package(TBB REQUIRED)

add_library(texkiln_bake STATIC
  backend.cpp band_source.cpp benchmark.cpp cpu_source.cpp export.cpp finite.cpp gpu_source.cpp
  job.cpp layout.cpp paths.cpp render.cpp request.cpp seams.cpp statistics.cpp storage.cpp)
target_link_libraries(texkiln_bake PUBLIC texkiln_compile texkiln_cpu texkiln_gpu texkiln_image
                      PRIVATE TBB::tbb)
set_source_files_properties(statistics.cpp PROPERTIES COMPILE_OPTIONS -O3)
