reprise_add_python_tests(server.program REPRISE_FLATC=${FLATC} REPRISE_TLS=$<BOOL:${REPRISE_TLS}>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/server/support)

add_library(failing-rules MODULE rules/failing_rules.cpp)
target_include_directories(failing-rules PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
set_target_properties(failing-rules PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                         ${PROJECT_BINARY_DIR}/tests/bin)
