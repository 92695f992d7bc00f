reprise_add_tests(laws core/laws THREADS_IN SameBits.* reprise_test_support reprise_dynamics
                  reprise_xxhash)
