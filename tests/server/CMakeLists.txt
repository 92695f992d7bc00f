reprise_add_tests(server server/* reprise_hosting reprise_secrets reprise::client
                  RUNS reprise_cli reprise-server example-minimal example-tumble ball-game-rules
                       failing-rules)
# The typed calls' short names would clash with the other tests' in one unit.
set_source_files_properties(program/remote_world_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(REPRISE_SANITIZE)
  target_compile_definitions(test_server PRIVATE REPRISE_SANITIZED)
endif()
