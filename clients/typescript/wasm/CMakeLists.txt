# bin/reprise.wasm: the C interface as a WebAssembly module that needs none of Emscripten's
# JavaScript. The npm package loads it.
if(NOT EMSCRIPTEN OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# How to link a program. Above -O1 the link would run binaryen's optimiser, which is slow.
add_library(reprise_wasm_runtime INTERFACE)
target_link_options(reprise_wasm_runtime INTERFACE -O1 -sSUPPORT_LONGJMP=0 -sSTACK_SIZE=1MB
                    -sALLOW_MEMORY_GROWTH -sAUTO_NATIVE_LIBRARIES=0)

# Emscripten compiles each variant of its libraries on first use, and libc and libc++ take minutes.
# It comes with one of each: a libc with assertions, and a libc++ whose own compiled functions abort
# where they would throw. Ours throw as ever, and so does the `new` of libc++abi, which comes first.
set(libraries ${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten)
if(EXISTS ${libraries}/libc-debug.a AND EXISTS ${libraries}/libc++-noexcept.a)
  target_link_options(reprise_wasm_runtime INTERFACE -nodefaultlibs)
  target_link_libraries(reprise_wasm_runtime INTERFACE -lc++abi -lunwind -lc++-noexcept -lstubs
                                                       -lc-debug -lmalloc -lcompiler_rt)
endif()

# The generated types only pack answers to queries, and take long to optimise. The link prefers the
# core's copies of their inline functions.
if(REPRISE_TOOL_OPTIMISATION)
  target_compile_options(reprise_schema PRIVATE -O0)
endif()

# A page joins a match, and does not host one.
set(header ${PROJECT_SOURCE_DIR}/core/include/reprise.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\n(reprise_status|void|const char\\*) reprise_[a-z_]+" calls "${declarations}")
file(READ ${PROJECT_SOURCE_DIR}/core/include/reprise/frame.h declarations)
string(REGEX MATCHALL "\n(reprise_status|void) reprise_tracker_[a-z_]+" tracker "${declarations}")
list(APPEND calls ${tracker})
list(TRANSFORM calls REPLACE ".* " "_")
list(FILTER calls EXCLUDE REGEX "^_reprise_match_")
string(JOIN "," exports ${calls} _malloc _free)

add_executable(reprise_wasm rules.cpp guest_calls.cpp guest_memory.cpp)
set_target_properties(reprise_wasm PROPERTIES OUTPUT_NAME reprise SUFFIX .wasm)
target_link_libraries(reprise_wasm PRIVATE reprise::core reprise_math -lstandalonewasm -lnoexit
                                           reprise_wasm_runtime)
target_link_options(reprise_wasm PRIVATE --no-entry -sSTANDALONE_WASM
                    -sEXPORTED_FUNCTIONS=${exports})
