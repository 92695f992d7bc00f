reprise_add_tests(rollback core/rollback reprise_test_support reprise_dynamics ONE_THREAD)
if(REPRISE_SANITIZE)
  target_compile_definitions(test_rollback PRIVATE REPRISE_SANITIZED)
endif()
