# What `cmake --install` and CPack put in place.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/reprise)

# Installs the targets reprise_NAME as reprise::NAME, in a file that the package reads on its own.
# Those after INTERNAL are only linked by the others, and their names may change.
function(reprise_install_part part)
  cmake_parse_arguments(PARSE_ARGV 1 its "" "" INTERNAL)
  foreach(name ${its_UNPARSED_ARGUMENTS} ${its_INTERNAL})
    if(name IN_LIST its_INTERNAL)
      set_target_properties(reprise_${name} PROPERTIES EXPORT_NAME internal_${name})
    else()
      set_target_properties(reprise_${name} PROPERTIES EXPORT_NAME ${name})
    endif()
    install(TARGETS reprise_${name} EXPORT reprise-${part}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT reprise-${part} NAMESPACE reprise:: DESTINATION ${package_folder})
endfunction()

set(parts core)
reprise_install_part(core core schema INTERNAL geometry collision dynamics flatbuffers xxhash)
install(DIRECTORY core/include/ protocol/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/protocol/generated/reprise TYPE INCLUDE)
install(DIRECTORY protocol/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/reprise)
install(FILES docs/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/reprise)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET reprise_c)
  list(APPEND parts c)
  reprise_install_part(c c)
  # By the file's own place, so that the tarball works wherever it is unpacked.
  set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pc_include ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/reprise.pc.in reprise.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/reprise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

if(REPRISE_BUILD_TOOLS)
  list(APPEND parts protocol json client replay)
  reprise_install_part(protocol protocol)
  reprise_install_part(json json)
  reprise_install_part(client client)
  reprise_install_part(replay replay INTERNAL platform scene)
  install(DIRECTORY platform/include/ scene/include/ replay/recording/include/ replay/trace/include/
                    replay/diff/include/ replay/verify/include/ clients/cpp/include/
                    scene/json/include/ TYPE INCLUDE)
  # Libraries outside the system's folders, such as conda's, are still found once installed.
  set_target_properties(reprise_cli reprise-server PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS reprise_cli reprise-server)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # systemd looks here, whatever folder the system has for libraries.
    set(unit_folder lib/systemd/system)
    install(FILES deploy/reprise-server.service DESTINATION ${unit_folder})
    install(CODE "set(reprise_unit ${unit_folder}/reprise-server.service)
                  set(reprise_server \"${CMAKE_INSTALL_BINDIR}/reprise-server\")")
    install(SCRIPT cmake/complete_unit.cmake)
  endif()
endif()

configure_package_config_file(cmake/reprise-config.cmake.in reprise-config.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO
                              NO_CHECK_REQUIRED_COMPONENTS_MACRO PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
# reprise::rules suits any target, so the package checks the size of a pointer for the rest itself.
write_basic_package_version_file(reprise-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/rules.cmake cmake/rules_shim.c DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/reprise-config.cmake
              ${PROJECT_BINARY_DIR}/reprise-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(DPKG dpkg)
  if(DPKG)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Reprise developers")
  set(CPACK_PACKAGE_FILE_NAME
      ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The programs and the C library need none of these; the C++ libraries do.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libflatbuffers-dev, libxxhash-dev, libzstd-dev, libfmt-dev, libssl-dev, pkg-config")
  include(CPack)
endif()
