# In C, against the shared library alone.
enable_language(C)
add_executable(test_c_api c_api_test.c)
set_target_properties(test_c_api PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(test_c_api PRIVATE -Wpedantic)
target_link_libraries(test_c_api PRIVATE reprise::c)
add_test(NAME rollback.c_api COMMAND test_c_api)

foreach(rules fickle_rules declared_rules)
  add_library(${rules} MODULE ${rules}.c)
  target_include_directories(${rules} PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
  set_target_properties(${rules} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                      ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
