texkiln_sources_here(sources)
add_library(texkiln_ir STATIC ${sources})
target_link_libraries(texkiln_ir PUBLIC texkiln_base)
