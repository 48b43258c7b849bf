add_library(texkiln_nodes STATIC
  catalogue.cpp context.cpp functions.cpp operators.cpp reference.cpp schema.cpp value.cpp
  blend.cpp lcg.cpp noise.cpp space.cpp tables.cpp tone.cpp)
target_link_libraries(texkiln_nodes PUBLIC texkiln_ir texkiln_preset)
