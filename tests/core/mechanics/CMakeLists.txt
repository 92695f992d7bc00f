reprise_add_tests(mechanics core/mechanics THREADS_IN *Thread* reprise::core reprise::protocol
                  fmt::fmt)
