reprise_add_tests(levels scene/levels ONE_THREAD reprise::replay fmt::fmt)
