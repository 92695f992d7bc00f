# Runs while installing, when the prefix is known at last. It writes the server's full path into
# the installed systemd unit. `reprise_unit` and `reprise_server` say where the two were installed.

cmake_path(ABSOLUTE_PATH reprise_unit BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
cmake_path(ABSOLUTE_PATH reprise_unit)

# CPack installs into a folder of its own, below which the package's prefix follows.
string(REGEX REPLACE "^.*/_CPack_Packages/[^/]+/[^/]+/[^/]+" "" reprise_prefix
                     "${CMAKE_INSTALL_PREFIX}/")
# A tarball has no prefix. Its unit keeps the bare name, which systemd looks for in /usr/local/bin
# and /usr/bin.
if(reprise_prefix STREQUAL "/" AND CMAKE_INSTALL_PREFIX MATCHES "/_CPack_Packages/")
  return()
endif()

cmake_path(ABSOLUTE_PATH reprise_prefix)
cmake_path(ABSOLUTE_PATH reprise_server BASE_DIRECTORY "${reprise_prefix}" NORMALIZE)
string(REPLACE "%" "%%" reprise_server "${reprise_server}")
if(reprise_server MATCHES " ")
  set(reprise_server "\"${reprise_server}\"")
endif()
file(READ "$ENV{DESTDIR}${reprise_unit}" reprise_text)
string(REPLACE "ExecStart=reprise-server" "ExecStart=${reprise_server}" reprise_text
               "${reprise_text}")
file(WRITE "$ENV{DESTDIR}${reprise_unit}" "${reprise_text}")
