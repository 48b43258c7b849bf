add_library(texkiln_base STATIC argument.cpp error.cpp range.cpp text.cpp)
target_link_libraries(texkiln_base PUBLIC fmt::fmt)
