# The target reprise::rules and the function reprise_add_rules. The source tree and the installed
# package both read this file, since the flags depend on the compiler of the project that uses it.

# The functions keep these policies, whichever version the project that calls them asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.17...3.22)

# Gives an interface target the flags with which each operation is rounded once, as written. They
# come after the project's own flags, so they win. As one SHELL group, none of them is dropped for
# repeating an earlier flag.
function(reprise_set_rules_flags target)
  set(exact "-fno-fast-math -ffp-contract=off -fno-math-errno")
  # g++ 12's vectorisers fuse in spite of that, and drop the rounding of double(float(x)).
  set(gnu "${exact} -fno-tree-slp-vectorize -fno-tree-loop-vectorize")
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    string(APPEND gnu " -mno-fma -mno-fma4 -mno-avx512f")
  endif()
  set(clang ${exact})
  if(MSVC)
    string(REPLACE "-f" "/clang:-f" clang "${exact}")
  endif()
  foreach(language C CXX)
    target_compile_options(
      ${target} INTERFACE "$<$<COMPILE_LANG_AND_ID:${language},GNU>:SHELL:${gnu}>"
      "$<$<COMPILE_LANG_AND_ID:${language},Clang,AppleClang,IntelLLVM>:SHELL:${clang}>"
      "$<$<COMPILE_LANG_AND_ID:${language},MSVC>:/fp:precise>")
  endforeach()
  if(NOT MSVC)
    # Linking with fast-math adds code that turns denormals off when the library is loaded.
    target_link_options(${target} INTERFACE "SHELL:-fno-fast-math -fno-unsafe-math-optimizations")
  endif()
  # A project in C alone has no C++ compiler to ask.
  target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
endfunction()

# Sets `result` to a folder that holds only Reprise's headers. Those of an installed copy may be in
# /usr/include, the rest of which would break a build for another platform.
function(reprise_link_headers result installed)
  set(folder ${CMAKE_BINARY_DIR}/reprise_headers)
  file(MAKE_DIRECTORY ${folder})
  if(CMAKE_HOST_WIN32)
    file(COPY ${installed}/reprise.h ${installed}/reprise DESTINATION ${folder})
  else()
    file(CREATE_LINK ${installed}/reprise.h ${folder}/reprise.h SYMBOLIC)
    file(CREATE_LINK ${installed}/reprise ${folder}/reprise SYMBOLIC)
  endif()
  set(${result} ${folder} PARENT_SCOPE)
endfunction()

# Sets `result` to the flags that link rules as a module that needs no JavaScript.
function(reprise_wasm_link_flags result)
  # The objects are optimised already. Linking at -O0 puts the stack where an overflow traps, keeps
  # the functions' names for errors, and takes the C library that Emscripten comes with.
  set(${result} -O0 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                -sSUPPORT_LONGJMP=0 -sAUTO_NATIVE_LIBRARIES=0 PARENT_SCOPE)
endfunction()

# Has the native target `name` also build its sources with Emscripten, into NAME.wasm beside it.
function(reprise_add_wasm_twin name)
  find_program(REPRISE_EMCC emcc)
  find_program(REPRISE_EMXX em++)
  if(NOT REPRISE_EMCC OR NOT REPRISE_EMXX)
    message(STATUS "Reprise: there is no emcc, so ${name}.wasm will not be built")
    return()
  endif()
  set(flags -O2 -fno-fast-math -ffp-contract=off -fno-math-errno
            $<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-DNDEBUG>)
  get_target_property(is_installed reprise::rules IMPORTED)
  if(is_installed)
    get_target_property(headers reprise::rules INTERFACE_INCLUDE_DIRECTORIES)
    reprise_link_headers(headers "${headers}")
    list(APPEND flags "-I${headers}")
  endif()
  set(folders "$<FILTER:$<TARGET_PROPERTY:${name},INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>")
  set(definitions "$<TARGET_PROPERTY:${name},COMPILE_DEFINITIONS>")
  set(work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}_wasm.dir")
  file(MAKE_DIRECTORY "${work}")
  set(objects)
  foreach(source ${ARGN})
    if(source MATCHES "\\.c$")
      set(compiler "${REPRISE_EMCC}")
    elseif(source MATCHES "\\.(cc|cpp|cxx)$")
      set(compiler "${REPRISE_EMXX}" -std=c++20)
    else()
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    list(LENGTH objects number)
    set(object "${work}/${number}.o")
    list(APPEND objects "${object}")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${compiler} ${flags} "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              -MD -MF "${object}.d" -c "${source}" -o "${object}"
      DEPENDS "${source}"
      DEPFILE "${object}.d"
      COMMENT "Compiling ${source} to WebAssembly"
      COMMAND_EXPAND_LISTS VERBATIM)
  endforeach()
  reprise_wasm_link_flags(link_flags)
  add_custom_command(OUTPUT "${work}/${name}.wasm" DEPENDS ${objects} VERBATIM
                     COMMAND "${REPRISE_EMXX}" ${link_flags} ${objects} -o "${work}/${name}.wasm"
                     COMMENT "Linking ${name}.wasm")
  add_custom_target(
    ${name}_wasm
    COMMAND ${CMAKE_COMMAND} -E make_directory "$<TARGET_FILE_DIR:${name}>"
    COMMAND ${CMAKE_COMMAND} -E copy_if_different "${work}/${name}.wasm"
            "$<TARGET_FILE_DIR:${name}>/${name}.wasm"
    DEPENDS "${work}/${name}.wasm" VERBATIM)
  add_dependencies(${name} ${name}_wasm)
endfunction()

# reprise_add_rules(NAME [WASM] SOURCE...)
# Adds the target NAME, which builds a game's rules as the library NAME.so, or as NAME.wasm if the
# project was configured with emcmake. With WASM, a native build makes both if it finds emcc.
function(reprise_add_rules name)
  cmake_parse_arguments(PARSE_ARGV 1 with WASM "" "")
  set(sources ${with_UNPARSED_ARGUMENTS})
  if(NOT sources)
    message(FATAL_ERROR "reprise_add_rules(${name}) needs at least one source file")
  endif()
  set(shim "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rules_shim.c")
  if(EMSCRIPTEN)
    add_executable(${name} ${sources} "${shim}")
    set_source_files_properties("${shim}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                     SKIP_PRECOMPILE_HEADERS ON)
    if(NOT CMAKE_C_COMPILER_LOADED)
      set_source_files_properties("${shim}" PROPERTIES LANGUAGE CXX)
    endif()
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    reprise_wasm_link_flags(link_flags)
    target_link_options(${name} PRIVATE ${link_flags})
  else()
    add_library(${name} MODULE ${sources})
    # A hidden function cannot be replaced by the host program's function of the same name.
    set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                             CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(with_WASM)
      reprise_add_wasm_twin(${name} ${sources} "${shim}")
    endif()
  endif()
  target_link_libraries(${name} PRIVATE reprise::rules)
endfunction()

cmake_policy(POP)
