find_package(TBB REQUIRED)

add_library(texkiln_bake STATIC
  cpu_source.cpp finite.cpp job.cpp paths.cpp render.cpp seams.cpp statistics.cpp storage.cpp)
target_link_libraries(texkiln_bake PUBLIC texkiln_compile texkiln_cpu texkiln_image PRIVATE TBB::tbb)
