find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_executable(texkiln
  json_output.cpp main.cpp options.cpp progress.cpp
  analyze.cpp bench.cpp check.cpp devices.cpp export.cpp list.cpp lut.cpp
  nodes.cpp render.cpp show.cpp)
target_link_libraries(texkiln PRIVATE texkiln_analyze CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS TEXKILN_VERSION="${PROJECT_VERSION}")
