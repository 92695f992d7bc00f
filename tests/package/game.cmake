# A user's project. It takes Reprise from GIT_URL if that is given, and else from an installed copy.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(reprise GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(reprise)
else()
  find_package(reprise 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(core-only late_input.cpp)
target_link_libraries(core-only PRIVATE reprise::core)

if(TARGET reprise::client)
  add_executable(drive drive.cpp)
  target_link_libraries(drive PRIVATE reprise::client)
endif()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/all_headers.cpp AND TARGET reprise::replay)
  add_executable(all-headers all_headers.cpp)
  target_link_libraries(all-headers PRIVATE reprise::replay reprise::client reprise::json)
endif()
