if(NOT TARGET reprise::core OR NOT TARGET reprise::protocol)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_replay STATIC ${sources})
add_library(reprise::replay ALIAS reprise_replay)
target_include_directories(reprise_replay PUBLIC include)
target_link_libraries(
  reprise_replay
  PUBLIC reprise::core reprise::protocol
  PRIVATE PkgConfig::xxhash PkgConfig::zstd fmt::fmt)
