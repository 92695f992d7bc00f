find_package(fmt REQUIRED)
reprise_add_tests(figures core/figures reprise::replay fmt::fmt)
