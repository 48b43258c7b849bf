add_library(texkiln_ir STATIC builder.cpp cost.cpp host.cpp octaves.cpp program.cpp scalar.cpp)
target_link_libraries(texkiln_ir PUBLIC texkiln_base)
