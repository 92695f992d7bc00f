reprise_add_tests(protocol protocol ONE_THREAD reprise::protocol)
target_include_directories(test_protocol PRIVATE ${PROJECT_SOURCE_DIR})
reprise_add_python_tests(protocol)
