find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB preset_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${preset_files})
list(TRANSFORM preset_files REPLACE "^.*/(.*)\\.json$" "\\1" OUTPUT_VARIABLE preset_names)
list(SORT preset_names)
foreach(name IN LISTS preset_names)
  file(READ ${PROJECT_SOURCE_DIR}/presets/${name}.json text)
  string(APPEND BUILT_IN_PRESETS "{\"${name}\", R\"preset(${text})preset\"},\n")
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)

add_library(texkiln_preset STATIC
  expression.cpp json.cpp json_parser.cpp library.cpp overrides.cpp preset.cpp tokens.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_link_libraries(texkiln_preset PUBLIC texkiln_base texkiln_image
                      PRIVATE nlohmann_json::nlohmann_json)
