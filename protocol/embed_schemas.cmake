# Writes OUTPUT, the bytes of one binary schema that covers every file in SCHEMA_FOLDER, as a C++
# initialiser list. Run with `cmake -P`; FLATC is the compiler and WORK_FOLDER is scratch space.

file(GLOB schemas RELATIVE ${SCHEMA_FOLDER} ${SCHEMA_FOLDER}/*.fbs)
set(includes "")
foreach(schema ${schemas})
  file(READ ${SCHEMA_FOLDER}/${schema} text)
  # flatc stores a default of 2^63 or more as 0, so long defaults travel in an attribute.
  string(REPEAT "[0-9]" 19 long_number)
  string(REGEX REPLACE "int64 = (${long_number}+);" "int64 (long_default: \"\\1\");" text "${text}")
  string(REPLACE "\nnamespace " "\nattribute \"long_default\";\nnamespace " text "${text}")
  file(WRITE ${WORK_FOLDER}/${schema} "${text}")
  string(APPEND includes "include \"${schema}\";\n")
endforeach()
file(WRITE ${WORK_FOLDER}/all_schemas.fbs "${includes}")

execute_process(COMMAND ${FLATC} --binary --schema --bfbs-comments --bfbs-builtins all_schemas.fbs
                WORKING_DIRECTORY ${WORK_FOLDER} COMMAND_ERROR_IS_FATAL ANY)
set(INPUT ${WORK_FOLDER}/all_schemas.bfbs)
include(${CMAKE_CURRENT_LIST_DIR}/embed_bytes.cmake)
