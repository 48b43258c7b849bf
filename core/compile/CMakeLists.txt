add_library(texkiln_compile STATIC binding.cpp constants.cpp expressions.cpp graph.cpp lowering.cpp)
target_link_libraries(texkiln_compile PUBLIC texkiln_nodes)
