reprise_add_tests(queries core/queries THREADS_IN *Thread* reprise::replay reprise_test_support
                  reprise_dynamics fmt::fmt)
