reprise_add_tests(trees core/trees reprise_collision)
