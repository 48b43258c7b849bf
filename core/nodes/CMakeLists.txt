texkiln_sources_here(sources)
add_library(texkiln_nodes STATIC ${sources})
target_link_libraries(texkiln_nodes PUBLIC texkiln_ir texkiln_preset)
