# The clients of bench/serve.
add_executable(bench-load load/main.cpp load/greedy_guest.cpp load/greedy_workloads.cpp
                          load/guest_connection.cpp)
# The guest forges a peer's messages with the core's own encoder, which is internal.
target_link_libraries(bench-load PRIVATE reprise::client reprise::core reprise_math
                                         nlohmann_json::nlohmann_json)

add_executable(bench-players load/players.cpp ${PROJECT_SOURCE_DIR}/examples/ball_game/rules.cpp)
target_include_directories(bench-players PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bench-players PRIVATE reprise::client reprise::rules)

# Reprise's side of the scene `queries`.
add_executable(bench-queries queries.cpp)
target_link_libraries(bench-queries PRIVATE reprise::replay)

# A driver for each peer engine that is installed. Each is a program of its own, since a peer
# passes on its instruction set and its runtime libraries; the product never links one.

find_package(Jolt CONFIG QUIET)
find_package(box3d CONFIG QUIET)
if(NOT Jolt_FOUND AND NOT box3d_FOUND)
  return()
endif()

# All of a driver but the engine: `main`, and the scene reader.
add_library(bench_peer OBJECT peers/main.cpp peers/scene.cpp)
target_link_libraries(bench_peer PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_options(bench_peer PRIVATE -O1)

if(box3d_FOUND)
  add_executable(bench-box3d peers/box3d.cpp)
  target_link_libraries(bench-box3d PRIVATE bench_peer box3d::box3d Threads::Threads)
endif()
if(NOT Jolt_FOUND)
  return()
endif()

# conda-forge's library is built without two features that its CMake package declares, and aborts
# at start if its user believes the package.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(configurations STREQUAL "DISTRIBUTION")
  list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endif()

add_executable(bench-jolt peers/jolt.cpp)
target_compile_definitions(bench-jolt PRIVATE JPH_NO_DEBUG)
target_compile_options(bench-jolt PRIVATE -fno-rtti)
target_link_libraries(bench-jolt PRIVATE bench_peer Jolt::Jolt)
