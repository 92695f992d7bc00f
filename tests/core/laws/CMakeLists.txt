reprise_add_tests(laws core/laws reprise_test_support reprise_dynamics)
# The generated headers take most of the time to compile, and the core most of the time to run.
set_target_properties(test_laws PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
target_compile_options(test_laws PRIVATE $<$<CONFIG:Release>:-O1>)
