find_package(fmt REQUIRED)
reprise_add_tests(levels replay/levels reprise::replay fmt::fmt)
