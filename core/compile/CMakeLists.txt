texkiln_sources_here(sources)
add_library(texkiln_compile STATIC ${sources})
target_link_libraries(texkiln_compile PUBLIC texkiln_nodes)
