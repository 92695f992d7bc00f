reprise_add_tests(terrain core/terrain THREADS_IN *Thread* reprise::core reprise::protocol
                  reprise_collision fmt::fmt)
