add_library(texkiln_base STATIC error.cpp text.cpp)
target_link_libraries(texkiln_base PUBLIC fmt::fmt)
