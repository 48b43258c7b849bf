find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

texkiln_sources_here(sources)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(texkiln_cli STATIC ${sources})
target_link_libraries(texkiln_cli PUBLIC texkiln_analyze texkiln_batch
                                  PRIVATE nlohmann_json::nlohmann_json)
add_executable(texkiln main.cpp)
target_link_libraries(texkiln PRIVATE texkiln_cli CLI11::CLI11)
set_source_files_properties(commands.cpp PROPERTIES
  COMPILE_DEFINITIONS TEXKILN_VERSION="${PROJECT_VERSION}")
