reprise_add_tests(trees core/trees ONE_THREAD reprise_collision)
