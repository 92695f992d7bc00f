reprise_add_tests(figures core/figures THREADS_IN *Thread* reprise::replay fmt::fmt)
