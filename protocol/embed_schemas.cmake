# Writes OUTPUT, the bytes of one binary schema that covers every file in SCHEMA_FOLDER, as a C++
# initialiser list. Run with `cmake -P`; FLATC is the compiler and WORK_FOLDER is scratch space.

file(GLOB includes RELATIVE ${SCHEMA_FOLDER} ${SCHEMA_FOLDER}/*.fbs)
list(TRANSFORM includes PREPEND "include \"")
list(JOIN includes "\";\n" includes)
file(WRITE ${WORK_FOLDER}/all_schemas.fbs "${includes}\";\n")

execute_process(COMMAND ${FLATC} --binary --schema --bfbs-comments --bfbs-builtins
                        -I ${SCHEMA_FOLDER} all_schemas.fbs
                WORKING_DIRECTORY ${WORK_FOLDER} COMMAND_ERROR_IS_FATAL ANY)
set(INPUT ${WORK_FOLDER}/all_schemas.bfbs)
include(${CMAKE_CURRENT_LIST_DIR}/embed_bytes.cmake)
