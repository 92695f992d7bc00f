reprise_add_python_tests(server.network REPRISE_FLATC=${FLATC} REPRISE_TLS=$<BOOL:${REPRISE_TLS}>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/server/support)
