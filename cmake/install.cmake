# What `cmake --install` copies, as two components: the program, and the library for developers.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/nbayes.1.gz ${generated}/nbayes ${generated}/_nbayes ${generated}/nbayes.fish
  COMMAND nbayes_cli --generate man > nbayes.1
  COMMAND gzip -9nf nbayes.1
  COMMAND nbayes_cli --generate bash > nbayes
  COMMAND nbayes_cli --generate zsh > _nbayes
  COMMAND nbayes_cli --generate fish > nbayes.fish
  DEPENDS nbayes_cli
  WORKING_DIRECTORY ${generated}
  COMMENT "Generating the manual page and the completions")
add_custom_target(manual ALL DEPENDS ${generated}/nbayes.1.gz)

set(share ${CMAKE_INSTALL_DATADIR})
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS nbayes_cli)
install(FILES ${generated}/nbayes.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/nbayes DESTINATION ${share}/bash-completion/completions)
install(FILES ${generated}/nbayes.fish DESTINATION ${share}/fish/vendor_completions.d)
# Under /usr, Debian's zsh searches another folder. The prefix is not known until installation.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
install(FILES ${generated}/_nbayes DESTINATION "${share}/zsh/\${zsh_folder}")
install(DIRECTORY datasets examples DESTINATION ${share}/nbayes PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md README.zh.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nbayes)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
write_basic_package_version_file(${generated}/nbayes-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS nbayes EXPORT nbayes-targets)
install(DIRECTORY include/nbayes TYPE INCLUDE)
install(EXPORT nbayes-targets NAMESPACE nbayes:: DESTINATION ${package_folder})
install(FILES cmake/libraries.cmake cmake/nbayes-config.cmake ${generated}/nbayes-config-version.cmake
  DESTINATION ${package_folder})
