# The server serves the same description of its HTTP routes that the manual has.
set(description ${PROJECT_SOURCE_DIR}/docs/openapi.json)
set(embed ${PROJECT_SOURCE_DIR}/protocol/embed_bytes.cmake)
add_custom_command(
  OUTPUT openapi.inc
  COMMAND ${CMAKE_COMMAND} -DINPUT=${description} -DOUTPUT=openapi.inc -P ${embed}
  DEPENDS ${description} ${embed}
  COMMENT "Embedding the OpenAPI description")
add_custom_target(reprise_embed_openapi DEPENDS openapi.inc)
# Lint builds only reprise_embed before it reads the sources.
add_dependencies(reprise_embed reprise_embed_openapi)
target_include_directories(reprise-server PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
