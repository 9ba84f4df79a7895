# What `cmake --install` adds to the programs. No installed file holds the prefix, so it may be moved.

include(CMakePackageConfigHelpers)

install(TARGETS whorl_shared EXPORT whorl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/whorl TYPE INCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/whorl)
install(EXPORT whorl NAMESPACE whorl:: FILE whorl-config.cmake DESTINATION ${package_folder})
set(generated ${PROJECT_BINARY_DIR}/packaging)
write_basic_package_version_file(${generated}/whorl-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/whorl-config-version.cmake DESTINATION ${package_folder})

whorl_install_path(headers_from_library ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(cmake/whorl.pc.in ${generated}/whorl.pc @ONLY)
install(FILES ${generated}/whorl.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Installs what `whorl ARGN` prints, as a file under share/.
function(whorl_install_printed path)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  add_custom_command(OUTPUT ${generated}/${name} COMMAND whorl ${ARGN} > ${generated}/${name}
                     DEPENDS whorl)
  target_sources(whorl_printed PRIVATE ${generated}/${name})
  install(FILES ${generated}/${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_target(whorl_printed ALL)
  whorl_install_printed(man/man1/whorl.1 manual)
  whorl_install_printed(bash-completion/completions/whorl completions bash)
  whorl_install_printed(fish/vendor_completions.d/whorl.fish completions fish)
  # Debian's zsh reads the first under /usr. Every zsh reads the second under /usr/local.
  whorl_install_printed(zsh/vendor-completions/_whorl completions zsh)
  install(FILES ${generated}/_whorl DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
