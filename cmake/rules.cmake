# The target reprise::rules and the function reprise_add_rules. The source tree and the installed
# package both read this file, since the flags depend on the compiler of the project that uses it.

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

# reprise_add_rules(NAME SOURCE...)
# Adds the target NAME, which builds a game's rules as the library NAME.so.
function(reprise_add_rules name)
  if(NOT ARGN)
    message(FATAL_ERROR "reprise_add_rules(${name}) needs at least one source file")
  endif()
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE reprise::rules)
  # A hidden function cannot be replaced by the host program's function of the same name.
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                           CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
