file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_replay STATIC ${sources})
add_library(reprise::replay ALIAS reprise_replay)
target_include_directories(reprise_replay PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(
  reprise_replay
  PUBLIC reprise::core reprise::protocol
  PRIVATE reprise_xxhash PkgConfig::reprise_zstd fmt::fmt ${CMAKE_DL_LIBS})

add_subdirectory(import)
add_subdirectory(view)

file(GLOB program_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(reprise_cli ${program_sources})
set_target_properties(reprise_cli PROPERTIES OUTPUT_NAME reprise)
target_link_libraries(reprise_cli PRIVATE reprise::import reprise_view)
target_link_libraries(reprise_cli PRIVATE reprise::replay reprise::client CLI11::CLI11 fmt::fmt)
