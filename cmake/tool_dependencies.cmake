# What the programs and the C++ client need beyond the core's. It decides REPRISE_BUILD_TOOLS for a
# project that takes Reprise in and does not say: they are offered if all of this is there.

if(DEFINED REPRISE_BUILD_TOOLS OR PROJECT_IS_TOP_LEVEL)
  option(REPRISE_BUILD_TOOLS "Build the programs and the C++ client, not only the core" ON)
  if(NOT REPRISE_BUILD_TOOLS)
    return()
  endif()
  set(need REQUIRED)
else()
  set(need QUIET)
endif()

find_package(Boost 1.74 CONFIG ${need})
find_package(CLI11 ${need})
find_package(fmt ${need})
find_package(nlohmann_json ${need})
find_package(RapidJSON ${need})
find_package(PkgConfig ${need})
if(PKG_CONFIG_FOUND)
  pkg_check_modules(reprise_zstd ${need} IMPORTED_TARGET libzstd)
endif()
set(wanted Boost CLI11 fmt nlohmann_json RapidJSON reprise_zstd)
if(REPRISE_TLS)
  find_package(OpenSSL 1.1.1 ${need})
  list(APPEND wanted OpenSSL)
endif()

set(REPRISE_BUILD_TOOLS ON)
foreach(package ${wanted})
  if(NOT ${package}_FOUND)
    message(STATUS "Reprise: there is no ${package}, so only reprise::core is offered")
    set(REPRISE_BUILD_TOOLS OFF)
    return()
  endif()
endforeach()

# Few systems package it, so it is optional. Another compiler's system folders are not searched:
# they would hide this one's own.
find_path(TINYGLTF_FOLDER tiny_gltf.h HINTS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
          NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
find_library(TINYGLTF_LIBRARY tinygltf HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES}
             NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
if(TINYGLTF_FOLDER AND TINYGLTF_LIBRARY)
  add_library(reprise_tinygltf INTERFACE)
  target_include_directories(reprise_tinygltf SYSTEM INTERFACE ${TINYGLTF_FOLDER})
  target_link_libraries(reprise_tinygltf INTERFACE ${TINYGLTF_LIBRARY})
else()
  message(STATUS "Reprise: there is no tinygltf, so glTF files will be neither read nor written")
endif()

# It is optional too, since without it the programs only warn of less.
pkg_check_modules(reprise_capstone QUIET IMPORTED_TARGET capstone>=4)
if(NOT reprise_capstone_FOUND)
  message(STATUS "Reprise: there is no Capstone, so the instructions of rules will not be checked")
endif()
