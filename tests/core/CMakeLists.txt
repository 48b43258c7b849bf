texkiln_sources_here(sources)
texkiln_add_tests(core SOURCES ${sources}
  LIBRARIES texkiln_test_evaluate)
target_link_libraries(texkiln_test_evaluate PUBLIC texkiln_filters)
