# Compiler settings for every target of the project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Most of a source file's compile time is in the same few headers.
set(CMAKE_UNITY_BUILD ${REPRISE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# g++ spends a quarter of its time collecting garbage, unless it may first use a gigabyte.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)

# The settings let ccache take precompiled headers, share results between checkouts, and skip a run
# of the preprocessor.
find_program(REPRISE_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND REPRISE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${REPRISE_CCACHE})
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>
                      "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

# The same bits everywhere: each operation is rounded once, as written, whatever flags a host
# project has set.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
# When g++ 12 packs the x and y of a vector into one register, it drops the rounding of
# double(float(x)).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# Given an instruction set that can, g++ 12 fuses in vectorised code in spite of that.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options(-mno-fma -mno-fma4 -mno-avx512f)
endif()

# Any of the libraries may go into a shared one. No function is ever replaced at load time, so g++
# may inline as it does in a program, which clang does unasked.
if(NOT WIN32 AND NOT EMSCRIPTEN)
  add_compile_options(-fPIC $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

if(MINGW)
  # g++ does not align the stack for AVX2 on Windows, yet spills as if it did.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  # Each inline function is a section, and an object file holds only 32,767 unless told.
  add_compile_options(-Wa,-mbig-obj)
endif()

# The notes concern vectors that are wider than a baseline register, which only inlined functions
# pass, and calls into code that a compiler from before 2011 made.
add_compile_options(-Wno-psabi)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # g++ 12 reports overlapping copies inside std::string's own operator+.
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT EMSCRIPTEN)
  # It reports libstdc++ 12's own use of get_temporary_buffer, in std::stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(REPRISE_WERROR)
  add_compile_options(-Werror)
endif()

if(REPRISE_SANITIZE)
  add_compile_options(-fsanitize=${REPRISE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${REPRISE_SANITIZE})
endif()
if(REPRISE_FUZZ)
  # The cheap part of -fsanitize=fuzzer-no-link, so that one build serves the tests too.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold REPRISE_HAS_MOLD)
  if(REPRISE_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()
