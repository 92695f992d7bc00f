# Builds the programs of an earlier release, unpacked beside this file, against an installed copy.
cmake_minimum_required(VERSION 3.22)
project(released LANGUAGES C CXX)
find_package(reprise ${RELEASE} REQUIRED)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(examples)
add_executable(drive-cpp tests/scenario/drive.cpp)
target_link_libraries(drive-cpp PRIVATE reprise::client)
add_executable(drive-c tests/scenario/drive.c)
target_link_libraries(drive-c PRIVATE reprise::c)

# With the release's own header this is a program that was compiled then, and is only linked again.
add_executable(old-c-program tests/core/rollback/c/c_api_test.c)
target_include_directories(old-c-program BEFORE PRIVATE core/include)
target_link_libraries(old-c-program PRIVATE reprise::c m)
