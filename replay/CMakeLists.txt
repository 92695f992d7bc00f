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
  PRIVATE PkgConfig::xxhash PkgConfig::zstd fmt::fmt ${CMAKE_DL_LIBS})

add_subdirectory(import)
add_subdirectory(view)

find_package(CLI11 REQUIRED)
file(GLOB program_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(reprise_cli ${program_sources})
set_target_properties(reprise_cli PROPERTIES OUTPUT_NAME reprise)
target_link_libraries(reprise_cli PRIVATE reprise::import reprise_view)
target_link_libraries(reprise_cli PRIVATE reprise::replay reprise::client CLI11::CLI11 fmt::fmt)
