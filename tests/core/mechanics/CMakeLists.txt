find_package(fmt REQUIRED)
reprise_add_tests(mechanics core/mechanics reprise::core reprise::protocol fmt::fmt)
