# What `cmake --install` and CPack put where. docs/install.md lists it.
include(CMakePackageConfigHelpers)
# Never a multiarch folder: the program finds its MPI module in ../lib.
set(CMAKE_INSTALL_LIBDIR lib)
include(GNUInstallDirs)

install(TARGETS pitboss)
set_target_properties(pitboss PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/pitboss)
install(FILES scripts/pitboss.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/pitboss)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Installs what a command of the program prints.
function(install_output command name folder)
  set(file ${PROJECT_BINARY_DIR}/${command}.txt)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:pitboss>\" ${command}
    OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
  # If root installs, the build's owner could not write it next time.
  install(CODE "file(REMOVE \"${file}\")")
endfunction()
if(NOT CMAKE_CROSSCOMPILING)
  install_output(manual pitboss.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_output(completion pitboss ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/pitboss)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/pitboss)
foreach(library core search)
  set_target_properties(pitboss_${library} PROPERTIES EXPORT_NAME ${library})
  target_compile_features(pitboss_${library} INTERFACE cxx_std_20)
  install(TARGETS pitboss_${library} EXPORT pitboss-targets INCLUDES DESTINATION ${headers})
  install(DIRECTORY ${library} DESTINATION ${headers} FILES_MATCHING PATTERN *.hpp)
endforeach()
install(EXPORT pitboss-targets NAMESPACE pitboss:: DESTINATION ${package})
configure_file(apps/install/pitboss-config.cmake.in pitboss-config.cmake @ONLY)
write_basic_package_version_file(pitboss-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pitboss-config.cmake
  ${PROJECT_BINARY_DIR}/pitboss-config-version.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The pitboss project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds the best blackjack strategies, and says how sure it is")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "A simulator, an exact solver and a trainer for blackjack, with their C++ libraries.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  openmpi-bin libboost-dev libcereal-dev libfmt-dev libhwy-dev librandom123-dev libtbb-dev)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package.cmake)
include(CPack)
