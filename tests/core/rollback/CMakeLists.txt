reprise_add_tests(rollback core/rollback reprise_test_support reprise_dynamics ONE_THREAD)
target_include_directories(test_rollback PRIVATE ${PROJECT_SOURCE_DIR}/examples)
if(REPRISE_SANITIZE)
  target_compile_definitions(test_rollback PRIVATE REPRISE_SANITIZED)
endif()
# The example's short names would clash with the core's own in one unit.
target_link_libraries(test_rollback PRIVATE hitscan_rules)
set_source_files_properties(hitscan_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
