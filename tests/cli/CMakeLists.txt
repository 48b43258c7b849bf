find_package(nlohmann_json 3.11 REQUIRED)

texkiln_sources_here(sources)
texkiln_add_tests(cli SOURCES ${sources}
  LIBRARIES texkiln_test_command texkiln_test_evaluate nlohmann_json::nlohmann_json)
