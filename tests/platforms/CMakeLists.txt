# Law 2, across builds. A build of the core alone is compared with a whole build for the host.
add_executable(platform-runner runner.cpp)
target_include_directories(platform-runner PRIVATE ..)
target_link_libraries(platform-runner PRIVATE reprise::core reprise_xxhash)

if(REPRISE_BUILD_TOOLS)
  add_executable(platform-cases cases.cpp)
  target_link_libraries(platform-cases PRIVATE reprise_test_support reprise::replay)
  reprise_reuse_precompiled(platform-cases)
  reprise_reuse_precompiled(platform-runner)
  set(host_build ${PROJECT_BINARY_DIR})
else()
  set(REPRISE_HOST_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "A whole build to compare with")
  set(host_build ${REPRISE_HOST_BUILD})
  # Only the core is under test.
  target_compile_options(platform-runner PRIVATE ${REPRISE_TOOL_OPTIMISATION})
endif()

if(EMSCRIPTEN)
  target_link_libraries(platform-runner PRIVATE reprise_wasm_runtime)
  # It sees the real files. Unoptimised, it compiles sooner and runs as fast.
  target_link_options(platform-runner PRIVATE -sEXIT_RUNTIME -sNODERAWFS)
  target_compile_options(platform-runner PRIVATE -O0)
endif()

string(JOIN "|" runner ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:platform-runner>)
reprise_add_python_tests(
  platforms REPRISE_RUNNER=${runner} REPRISE_HOST_TESTS=${host_build}/tests/bin
  REPRISE_TRACE_SUFFIX=$<$<BOOL:${REPRISE_DOUBLE_PRECISION}>:.double>.trace)
