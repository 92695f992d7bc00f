reprise_add_tests(scene replay/scene reprise::replay)
target_include_directories(test_scene PRIVATE ${PROJECT_SOURCE_DIR})
