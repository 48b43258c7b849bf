texkiln_sources_here(sources)
texkiln_add_tests(core SOURCES ${sources}
  LIBRARIES texkiln_test_evaluate)
