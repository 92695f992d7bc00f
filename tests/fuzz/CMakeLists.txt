# The fuzzers. Without REPRISE_FUZZ each is built only on request, and plays the files it is given.
add_library(fuzz_harness OBJECT EXCLUDE_FROM_ALL harness.cpp)
target_link_libraries(fuzz_harness PUBLIC reprise_test_support reprise::replay)
target_compile_definitions(fuzz_harness PUBLIC REPRISE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PRIVATE $<$<BOOL:${REPRISE_FUZZ}>:REPRISE_FUZZ>)
reprise_reuse_precompiled(fuzz_harness)
add_custom_target(fuzzers)

# Makes the program fuzz_NAME from NAME.cpp, linked with the other arguments, and the test fuzz.NAME,
# which tries RUNS inputs from a fixed seed.
function(reprise_add_fuzzer name runs)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness ${ARGN})
  reprise_reuse_precompiled(fuzz_${name})
  add_dependencies(fuzzers fuzz_${name})
  if(NOT REPRISE_FUZZ)
    set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:fuzz_${name}>
                                     fresh -seed=1 -runs=${runs})
  set_tests_properties(fuzz.${name} PROPERTIES TIMEOUT 600 COST 10)
endfunction()

reprise_add_fuzzer(commands 1500)
reprise_add_fuzzer(frames 1500 reprise_hosting)
reprise_add_fuzzer(import 1500 reprise::import)
reprise_add_fuzzer(recording 300)
reprise_add_fuzzer(scene 1500)
reprise_add_fuzzer(snapshot 1500 reprise_dynamics)
