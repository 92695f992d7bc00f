# Law 2, in the compiled core. Each check has a control that must find a fault in faults.cpp.
if(NOT CMAKE_HOST_UNIX)
  return()
endif()

set(core_libraries)
foreach(layer geometry collision dynamics core)
  list(APPEND core_libraries $<TARGET_FILE:reprise_${layer}>)
endforeach()

add_library(laws_faults STATIC faults.cpp)
target_compile_options(laws_faults PRIVATE -O1)
set(avx2_objects)
if(TARGET reprise_kernels_avx2)
  set(avx2_objects $<TARGET_OBJECTS:reprise_kernels_avx2>)
  target_compile_options(laws_faults PRIVATE -mavx2 -mfma)
  list(APPEND avx2_objects $<TARGET_OBJECTS:reprise_contacts_avx2>)
elseif(EMSCRIPTEN)
  target_compile_options(laws_faults PRIVATE -mrelaxed-simd)
endif()

function(reprise_check_machine_code name check)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/check.sh)
  set(test laws.MachineCode.${name})
  set(control laws.MachineCode.Control${name}FailsOnFaultyCode)
  add_test(NAME ${test} COMMAND bash ${script} ${check} ${ARGN})
  add_test(NAME ${control} COMMAND bash ${script} ${check} $<TARGET_FILE:laws_faults>)
  set_tests_properties(${control} PROPERTIES PASS_REGULAR_EXPRESSION "forbidden:")
  set_tests_properties(${test} ${control} PROPERTIES ENVIRONMENT
                                                     "NM=${CMAKE_NM};OBJDUMP=${CMAKE_OBJDUMP}")
  # A build of the core alone is made for these checks, so there one that cannot run fails.
  if(REPRISE_BUILD_TOOLS)
    set_tests_properties(${test} ${control} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endfunction()

# The undefined-behaviour sanitizer puts data among the instructions.
if(NOT REPRISE_SANITIZE)
  reprise_check_machine_code(TheCoreHasNoFusedOrEstimatingInstruction instructions ${core_libraries})
endif()
reprise_check_machine_code(TheCoreCallsNoLibmFunctionThatVaries libm ${core_libraries})
if(avx2_objects)
  reprise_check_machine_code(TheAvx2KernelsExportOnlyTheirOwnNamespace exports ${avx2_objects})
endif()
