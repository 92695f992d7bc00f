find_package(fmt REQUIRED)
reprise_add_tests(terrain core/terrain ONE_THREAD reprise::core reprise::protocol
                  reprise_collision fmt::fmt)
