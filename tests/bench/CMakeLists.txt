if(REPRISE_BUILD_BENCH)
  reprise_add_python_tests(bench PYTHONPATH=${PROJECT_SOURCE_DIR}/bench:${PROJECT_SOURCE_DIR}/tests)
endif()
