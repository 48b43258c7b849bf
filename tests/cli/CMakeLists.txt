find_package(nlohmann_json 3.11 REQUIRED)

texkiln_add_tests(cli
  SOURCES analyze_test.cpp command_line_test.cpp presets_test.cpp refusals_test.cpp render_test.cpp
          techniques_test.cpp
  LIBRARIES texkiln_test_command texkiln_test_evaluate nlohmann_json::nlohmann_json)
