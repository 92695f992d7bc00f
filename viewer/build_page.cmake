# Builds the viewer's page in WORK_FOLDER, and writes its files there as C++ initialiser lists.
# Run with `cmake -P`. If the page is not wanted or cannot be built, the lists are empty and the
# build goes on: `reprise view` then says what is missing.

set(page_files index.html viewer.css viewer.js)
set(stamp ${WORK_FOLDER}/inputs.sha256)
set(copy ${WORK_FOLDER}/tree)

function(leave_out_page)
  file(REMOVE ${stamp})
  foreach(name ${page_files})
    file(CONFIGURE OUTPUT ${WORK_FOLDER}/${name}.inc CONTENT "")
  endforeach()
endfunction()

find_program(NPM npm)
if(NOT WANTED OR NOT NPM)
  if(WANTED)
    message(NOTICE "There is no npm, so `reprise view` is left out.")
  endif()
  leave_out_page()
  return()
endif()

file(GLOB inputs RELATIVE ${SOURCE_FOLDER} LIST_DIRECTORIES false
     ${SOURCE_FOLDER}/clients/typescript/src/generated/* ${SOURCE_FOLDER}/viewer/page/src/generated/*
     ${SOURCE_FOLDER}/clients/* ${SOURCE_FOLDER}/clients/typescript/*
     ${SOURCE_FOLDER}/clients/typescript/src/* ${SOURCE_FOLDER}/viewer/page/*
     ${SOURCE_FOLDER}/viewer/page/src/*)
set(hashes)
foreach(input ${inputs})
  file(SHA256 ${SOURCE_FOLDER}/${input} hash)
  string(APPEND hashes "${hash} ${input}\n")
endforeach()
if(EXISTS ${stamp})
  file(READ ${stamp} built_from)
  if(built_from STREQUAL hashes)
    return()
  endif()
endif()

# npm writes beside the sources, so it works on a copy.
file(REMOVE_RECURSE ${copy}/clients/typescript ${copy}/viewer/page/src)
foreach(input ${inputs})
  configure_file(${SOURCE_FOLDER}/${input} ${copy}/${input} COPYONLY)
endforeach()

macro(run_npm folder)
  execute_process(
    COMMAND ${NPM} ${ARGN}
    WORKING_DIRECTORY ${copy}/${folder} TIMEOUT 300
    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    message(NOTICE "${log}\nnpm failed (${status}), so `reprise view` is left out.")
    leave_out_page()
    return()
  endif()
endmacro()

foreach(folder clients viewer/page)
  file(SHA256 ${copy}/${folder}/package-lock.json lock)
  if(NOT EXISTS ${copy}/${folder}/node_modules/.${lock})
    run_npm(${folder} ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline --fetch-retries=0)
    file(TOUCH ${copy}/${folder}/node_modules/.${lock})
  endif()
endforeach()
run_npm(viewer/page run build)
foreach(name ${page_files})
  set(INPUT ${copy}/viewer/page/dist/${name})
  set(OUTPUT ${WORK_FOLDER}/${name}.inc)
  include(${SOURCE_FOLDER}/protocol/embed_bytes.cmake)
endforeach()
file(WRITE ${stamp} "${hashes}")
