reprise_add_tests(laws core/laws THREADS_IN SameBits.* reprise_test_support reprise_dynamics
                  reprise_xxhash)
set_target_properties(test_laws PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
