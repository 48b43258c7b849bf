# What `cmake --install` and CPack lay out. The folders are fixed relative to the prefix, because the
# executable finds its modules by that way, wherever the prefix is moved.
include(CMakePackageConfigHelpers)

install(TARGETS texkiln EXPORT texkiln RUNTIME DESTINATION bin)
install(EXPORT texkiln NAMESPACE texkiln:: FILE texkiln-targets.cmake DESTINATION lib/cmake/texkiln)
# A build tool serves a project for any processor.
write_basic_package_version_file(texkiln-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES packaging/texkiln-config.cmake ${PROJECT_BINARY_DIR}/texkiln-config-version.cmake
        DESTINATION lib/cmake/texkiln)
install(PROGRAMS packaging/texkiln-batch.sbatch DESTINATION share/texkiln)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/texkiln)
install(DIRECTORY docs DESTINATION share/doc/texkiln PATTERN *.sh EXCLUDE)

# Installs what texkiln prints, given the remaining arguments, as `path`.
function(texkiln_install_printed path)
  set(file ${PROJECT_BINARY_DIR}/printed/${path})
  cmake_path(GET path PARENT_PATH folder)
  install(CODE "
    file(MAKE_DIRECTORY [[${PROJECT_BINARY_DIR}/printed/${folder}]])
    execute_process(COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} [[$<TARGET_FILE:texkiln>]] ${ARGN}
                    OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  texkiln_install_printed(share/man/man1/texkiln.1 manpage)
  texkiln_install_printed(share/bash-completion/completions/texkiln "completions bash")
  texkiln_install_printed(share/zsh/vendor-completions/_texkiln "completions zsh")
  texkiln_install_printed(share/texkiln/preset.schema.json schema)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The texkiln authors")
set(CPACK_PACKAGE_VENDOR "The texkiln authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Turns presets of noise, patterns and filters into images, volumes and look-up\ntables, from a command line or a build system, with no display.")
set(CPACK_PACKAGE_FILE_NAME texkiln-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
