find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

texkiln_sources_here(sources)
add_executable(texkiln ${sources})
target_link_libraries(texkiln PRIVATE texkiln_analyze texkiln_batch
                                      CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(commands.cpp PROPERTIES
  COMPILE_DEFINITIONS TEXKILN_VERSION="${PROJECT_VERSION}")
