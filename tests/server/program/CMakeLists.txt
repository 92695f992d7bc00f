reprise_add_python_tests(server.program REPRISE_FLATC=${FLATC} REPRISE_TLS=$<BOOL:${REPRISE_TLS}>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/server/support)
