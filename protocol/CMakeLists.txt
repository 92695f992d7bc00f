find_program(FLATC flatc REQUIRED)
execute_process(COMMAND ${FLATC} --version OUTPUT_VARIABLE flatc_version)
if(flatc_version MATCHES "version 1\\.")
  message(FATAL_ERROR "The schemas need FlatBuffers 2 or later, but found ${flatc_version}")
endif()

file(GLOB schemas CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/schema/*.fbs)
set(generated_root ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(generated_folder ${generated_root}/reprise/protocol)
set(generated_headers)
foreach(schema ${schemas})
  get_filename_component(name ${schema} NAME_WE)
  list(APPEND generated_headers ${generated_folder}/${name}_generated.h)
endforeach()
set(generated_source ${generated_root}/generated_types.cpp)
add_custom_command(
  OUTPUT ${generated_headers} ${generated_source}
  COMMAND ${CMAKE_COMMAND} -DFLATC=${FLATC} -DSCHEMA_FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/schema
          -DHEADER_FOLDER=${generated_folder} -DSOURCE=${generated_source}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/generate_types.cmake
  DEPENDS ${schemas} generate_types.cmake
  COMMENT "Generating C++ types from the schemas")
# The core compares snapshots by walking their schema, which it holds without the comments.
add_custom_command(
  OUTPUT ${generated_root}/snapshot_schema.inc
  COMMAND ${FLATC} --binary --schema -o ${generated_root}
          ${CMAKE_CURRENT_SOURCE_DIR}/schema/snapshot.fbs
  COMMAND ${CMAKE_COMMAND} -DINPUT=${generated_root}/snapshot.bfbs
          -DOUTPUT=${generated_root}/snapshot_schema.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_bytes.cmake
  DEPENDS ${schemas} embed_bytes.cmake
  COMMENT "Embedding the snapshot's schema")
add_custom_target(reprise_generate DEPENDS ${generated_headers} ${generated_source}
                                           ${generated_root}/snapshot_schema.inc)

# The generated types, the error type, the limits and the versions: all that the core may use.
add_library(reprise_schema STATIC ${generated_source})
add_library(reprise::schema ALIAS reprise_schema)
add_dependencies(reprise_schema reprise_generate)
set_target_properties(reprise_schema PROPERTIES UNITY_BUILD OFF)
target_compile_options(reprise_schema PRIVATE -w ${REPRISE_TOOL_OPTIMISATION})
target_include_directories(reprise_schema PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(reprise_schema SYSTEM PUBLIC $<BUILD_INTERFACE:${generated_root}>)
target_compile_features(reprise_schema PUBLIC cxx_std_20)
target_link_libraries(reprise_schema PUBLIC reprise_flatbuffers)

# Checking and the JSON form read the schemas at run time, from a copy inside the library.
set(embedded_folder ${CMAKE_CURRENT_BINARY_DIR}/binary_schema)
add_custom_command(
  OUTPUT ${embedded_folder}/binary_schema.inc
  COMMAND ${CMAKE_COMMAND} -DFLATC=${FLATC} -DSCHEMA_FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/schema
          -DWORK_FOLDER=${embedded_folder} -DOUTPUT=${embedded_folder}/binary_schema.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_schemas.cmake
  DEPENDS ${schemas} embed_schemas.cmake embed_bytes.cmake
  COMMENT "Embedding the schemas")
add_custom_target(reprise_embed DEPENDS ${embedded_folder}/binary_schema.inc)

if(REPRISE_BUILD_TOOLS)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(reprise_protocol STATIC ${sources} ${embedded_folder}/binary_schema.inc)
  add_library(reprise::protocol ALIAS reprise_protocol)
  add_dependencies(reprise_protocol reprise_embed)
  target_include_directories(reprise_protocol PRIVATE ${embedded_folder})
  # The variable is spelled one way up to RapidJSON 1.1.0, and the other way after it.
  target_include_directories(reprise_protocol SYSTEM
                             PRIVATE ${RAPIDJSON_INCLUDE_DIRS} ${RapidJSON_INCLUDE_DIRS})
  target_link_libraries(reprise_protocol PUBLIC reprise::schema
                        PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
