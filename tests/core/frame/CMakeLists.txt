reprise_add_tests(frame core/frame THREADS_IN JobSystem.* reprise_test_support reprise::json
                  reprise_dynamics)
target_sources(test_frame PRIVATE ../rollback/allocations.cpp)
if(REPRISE_SANITIZE)
  target_compile_definitions(test_frame PRIVATE REPRISE_SANITIZED)
endif()
