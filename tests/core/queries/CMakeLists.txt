find_package(fmt REQUIRED)
reprise_add_tests(queries core/queries reprise::replay fmt::fmt)
