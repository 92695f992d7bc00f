reprise_add_tests(recording replay/recording THREADS_IN -Survival.* reprise::replay)
target_include_directories(test_recording PRIVATE ${PROJECT_SOURCE_DIR}/replay)
add_dependencies(test_recording reprise_cli)
