find_package(fmt REQUIRED)
reprise_add_tests(levels replay/levels ONE_THREAD reprise::replay fmt::fmt)
