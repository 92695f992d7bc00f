reprise_add_tests(queries core/queries THREADS_IN *Thread* reprise::replay fmt::fmt)
