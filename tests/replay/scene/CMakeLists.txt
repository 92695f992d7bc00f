reprise_add_tests(scene replay/scene ONE_THREAD reprise::replay)
target_include_directories(test_scene PRIVATE ${PROJECT_SOURCE_DIR})
