add_library(texkiln_ir STATIC builder.cpp host.cpp octaves.cpp scalar.cpp)
target_link_libraries(texkiln_ir PUBLIC texkiln_base)
