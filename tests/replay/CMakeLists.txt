# One program holds the tests of every layer and of platform/, since that compiles sooner than six.
reprise_add_tests(recording replay/recording THREADS_IN -Survival.* reprise::replay
                  reprise_inspection RUNS reprise_cli)
file(GLOB sources CONFIGURE_DEPENDS */*.cpp ../platform/*.cpp)
target_sources(test_recording PRIVATE ${sources})
add_dependencies(test_recording fickle_rules)
