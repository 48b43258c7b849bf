find_package(nlohmann_json 3.11 REQUIRED)

texkiln_add_tests(cli
  SOURCES command_line_test.cpp presets_test.cpp refusals_test.cpp render_test.cpp
  LIBRARIES texkiln_test_command texkiln_test_evaluate nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE TEXKILN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
