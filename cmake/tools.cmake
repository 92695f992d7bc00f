# What makes the code around the core quick to build.

# Makes the object library NAME, whose precompiled header holds the generated types, the usual
# standard headers and any other arguments. Only a target with the same optimisation can reuse it.
function(reprise_add_precompiled name)
  file(GLOB schemas RELATIVE ${PROJECT_SOURCE_DIR}/protocol/schema
       ${PROJECT_SOURCE_DIR}/protocol/schema/*.fbs)
  list(TRANSFORM schemas REPLACE "(.*)\\.fbs" "<reprise/protocol/\\1_generated.h>")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  # Not reprise::schema, which is itself among the users.
  add_dependencies(${name} reprise_generate)
  target_link_libraries(${name} PRIVATE reprise_flatbuffers)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/protocol/include)
  target_include_directories(${name} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/protocol/generated)
  target_precompile_headers(
    ${name} PRIVATE <algorithm> <chrono> <condition_variable> <deque> <filesystem> <fstream>
    <functional> <map> <mutex> <optional> <span> <thread> <unordered_map> <variant> ${schemas}
    ${ARGN})
endfunction()

# Gives the C++ targets of these folders their optimisation and one precompiled header.
function(reprise_set_up_tools)
  # Their time goes to the core and the system, so more would only lengthen the build.
  set(optimisation $<$<CONFIG:Release>:-O1>)
  if(REPRISE_TOOL_OPTIMISATION)
    set(optimisation ${REPRISE_TOOL_OPTIMISATION})
  endif()
  if(REPRISE_PRECOMPILE)
    reprise_add_precompiled(reprise_tools_precompiled)
    set_target_properties(reprise_tools_precompiled PROPERTIES EXCLUDE_FROM_ALL ON)
    target_compile_options(reprise_tools_precompiled PRIVATE ${optimisation})
  endif()
  set(folders ${ARGN})
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
    list(APPEND folders ${subfolders})
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target ${targets})
      get_target_property(type ${target} TYPE)
      get_target_property(sources ${target} SOURCES)
      if(type MATCHES "UTILITY|INTERFACE" OR sources MATCHES "\\.c(;|$)")
        continue()
      endif()
      target_compile_options(${target} PRIVATE ${optimisation})
      if(REPRISE_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-cmp)
      endif()
      if(REPRISE_PRECOMPILE)
        target_link_libraries(${target} PRIVATE reprise_flatbuffers)
        target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/protocol/generated)
        target_precompile_headers(${target} REUSE_FROM reprise_tools_precompiled)
      endif()
    endforeach()
  endwhile()
endfunction()
