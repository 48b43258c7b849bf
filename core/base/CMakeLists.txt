texkiln_sources_here(sources)
add_library(texkiln_base STATIC ${sources})
target_link_libraries(texkiln_base PUBLIC fmt::fmt)
