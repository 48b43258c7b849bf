# find_package(texkiln) gives the executable texkiln::texkiln, and two functions. PRESET and MANIFEST
# are relative to the current source folder, and all other paths to the current binary folder.
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/texkiln-targets.cmake")

# texkiln_add_texture(<target> PRESET <file or built-in name> [OUTPUT <path>] [OPTIONS <option>...]
#                     [DEPENDS <file or target>...] [EXCLUDE_FROM_ALL])
#
# Adds a target that renders the preset, and sets <target>_FILES to what it writes.
function(texkiln_add_texture target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXCLUDE_FROM_ALL" "PRESET;OUTPUT" "OPTIONS;DEPENDS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS OR NOT DEFINED ARG_PRESET)
    message(FATAL_ERROR "usage: texkiln_add_texture(<target> PRESET <preset> [OUTPUT <path>] "
                        "[OPTIONS <option>...] [DEPENDS <file>...] [EXCLUDE_FROM_ALL])")
  endif()
  cmake_path(ABSOLUTE_PATH ARG_PRESET OUTPUT_VARIABLE preset_file)
  if(NOT ARG_PRESET MATCHES "[./]" AND (NOT EXISTS "${preset_file}" OR IS_DIRECTORY "${preset_file}"))
    set(preset_file "")
  else()
    set(ARG_PRESET "${preset_file}")
  endif()
  string(REPLACE "{" "{{" folder "${CMAKE_CURRENT_BINARY_DIR}/")
  cmake_path(APPEND folder "${ARG_OUTPUT}" OUTPUT_VARIABLE out)
  set(arguments render "${ARG_PRESET}" --out "${out}" ${ARG_OPTIONS})

  if(preset_file AND NOT EXISTS "${preset_file}")
    # The build will generate the preset, so it cannot be asked yet.
    if(NOT ARG_OUTPUT MATCHES "^[^{]*\\.[^{/]*$")
      message(FATAL_ERROR "${preset_file} does not exist. If the build makes it, OUTPUT must name one file.")
    endif()
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${ARG_OUTPUT}" OUTPUT_VARIABLE files)
  else()
    _texkiln_ask_files("${preset_file}" files FATAL_ERROR "texkiln cannot render ${ARG_PRESET}" ${arguments})
  endif()

  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.texkiln.d")
  add_custom_command(OUTPUT ${files}
    COMMAND texkiln::texkiln ${arguments} --depfile "${depfile}"
    DEPENDS texkiln::texkiln ${preset_file} ${ARG_DEPENDS}
    DEPFILE "${depfile}"
    COMMENT "Baking texture ${target}"
    VERBATIM)
  _texkiln_all_unless(${ARG_EXCLUDE_FROM_ALL} all)
  add_custom_target(${target} ${all} DEPENDS ${files})
  set(${target}_FILES "${files}" PARENT_SCOPE)
endfunction()

# texkiln_add_batch(<target> MANIFEST <file> [OUT_DIR <folder>] [OPTIONS <option>...]
#                   [EXCLUDE_FROM_ALL])
#
# Adds a target that runs in every build, and itself finds out what is stale. It sets <target>_FILES
# too, unless the build has yet to generate the manifest.
function(texkiln_add_batch target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "EXCLUDE_FROM_ALL" "MANIFEST;OUT_DIR" "OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS OR NOT DEFINED ARG_MANIFEST)
    message(FATAL_ERROR "usage: texkiln_add_batch(<target> MANIFEST <file> [OUT_DIR <folder>] "
                        "[OPTIONS <option>...] [EXCLUDE_FROM_ALL])")
  endif()
  cmake_path(ABSOLUTE_PATH ARG_MANIFEST)
  cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${ARG_OUT_DIR}" OUTPUT_VARIABLE folder)
  set(arguments batch "${ARG_MANIFEST}" --out-dir "${folder}" ${ARG_OPTIONS})
  set(files "")
  if(EXISTS "${ARG_MANIFEST}")
    # The build may yet make what a job lacks, and fails if it does not.
    _texkiln_ask_files("${ARG_MANIFEST}" files WARNING "${target}_FILES lacks the files of those jobs" ${arguments})
  endif()
  _texkiln_all_unless(${ARG_EXCLUDE_FROM_ALL} all)
  add_custom_target(${target} ${all}
    COMMAND texkiln::texkiln ${arguments}
    BYPRODUCTS ${files}
    USES_TERMINAL VERBATIM)
  set(${target}_FILES "${files}" PARENT_SCOPE)
endfunction()

# Sets `variable` to the files that texkiln would write, given the remaining arguments. `source`
# decides which those are, so editing it asks again.
function(_texkiln_ask_files source variable severity complaint)
  get_target_property(texkiln texkiln::texkiln LOCATION)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source} "${texkiln}")
  execute_process(COMMAND "${texkiln}" ${ARGN} --dry-run
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" RESULT_VARIABLE status
    OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status EQUAL 0)
    message(${severity} "${complaint}")
  endif()
  string(REPLACE "\n" ";" lines "${lines}")
  set(${variable} "${lines}" PARENT_SCOPE)
endfunction()

function(_texkiln_all_unless excluded variable)
  if(excluded)
    set(${variable} "" PARENT_SCOPE)
  else()
    set(${variable} ALL PARENT_SCOPE)
  endif()
endfunction()
