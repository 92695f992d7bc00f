set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# Runs each test_*.py of the current folder as the test NAME.*, with tests/program.py importable.
# Other arguments, such as KEY=VALUE, go into its environment.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(reprise_add_python_tests name)
  file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/test_*.py)
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/tests REPRISE_BIN_DIR=${PROJECT_BINARY_DIR}/bin
                  REPRISE_GLTF=$<TARGET_EXISTS:reprise_tinygltf>
                  REPRISE_CAPSTONE=$<BOOL:${reprise_capstone_FOUND}> ${ARGN})
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_" "${name}." test ${module})
    # By its path, since a cross build would hand the target to the emulator.
    add_test(NAME ${test} COMMAND ${Python3_EXECUTABLE} -B -m unittest -v ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # Each is a whole suite, so it starts early rather than keep the other processors waiting.
    set_tests_properties(${test} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600 COST 10)
  endforeach()
endfunction()

# A build of the core alone, as for another platform, has only these.
if(NOT REPRISE_BUILD_TOOLS)
  add_subdirectory(core/laws/machine_code)
  add_subdirectory(platforms)
  return()
endif()

find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising a test takes longer than running it, so only the code under test is optimised.
add_compile_options(-O0)

if(REPRISE_FUZZ)
  add_compile_options(-fno-sanitize-coverage=inline-8bit-counters,pc-table)
endif()

if(REPRISE_PRECOMPILE)
  reprise_add_precompiled(reprise_precompiled <gmock/gmock.h> <random>)
  target_link_libraries(reprise_precompiled PRIVATE GTest::gmock)
endif()

# Has a target of the tests use their precompiled header, if there is one.
function(reprise_reuse_precompiled target)
  if(REPRISE_PRECOMPILE)
    target_link_libraries(${target} PRIVATE GTest::gmock reprise::schema)
    target_precompile_headers(${target} REUSE_FROM reprise_precompiled)
  endif()
endfunction()

# Makes the program test_NAME from every .cpp file of FOLDER, linked with the other arguments.
#   OPTIMISED   its own code runs for long, as a brute-force oracle does
#   ONE_THREAD  it starts no thread, so the thread sanitizer has nothing to find in it
#   THREADS_IN FILTER  the same for all but the tests that this GoogleTest filter names
#   RUNS TARGET...     it runs these programs, which it finds in REPRISE_BIN_DIR
# A suite whose name matches $REPRISE_SKIP_SUITES is neither built nor run.
function(reprise_add_tests name folder)
  cmake_parse_arguments(PARSE_ARGV 2 is "OPTIMISED;ONE_THREAD" "THREADS_IN" "RUNS")
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE REPRISE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The others name no build folder, so ccache can share them between builds.
  if(is_RUNS)
    target_compile_definitions(test_${name} PRIVATE REPRISE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
    add_dependencies(test_${name} ${is_RUNS})
  endif()
  target_link_libraries(test_${name} PRIVATE GTest::gtest_main GTest::gmock
                                             ${is_UNPARSED_ARGUMENTS})
  if(is_OPTIMISED)
    target_compile_options(test_${name} PRIVATE -O1)
  else()
    reprise_reuse_precompiled(test_${name})
  endif()
  if((is_ONE_THREAD AND REPRISE_SANITIZE STREQUAL "thread")
     OR name MATCHES "^($ENV{REPRISE_SKIP_SUITES})$")
    set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  set(filter)
  if(is_THREADS_IN AND REPRISE_SANITIZE STREQUAL "thread")
    set(filter TEST_FILTER ${is_THREADS_IN})
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. ${filter} DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(REMOVE_ITEM lists CMakeLists.txt)
foreach(list ${lists})
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
