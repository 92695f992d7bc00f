reprise_add_tests(casts core/casts ONE_THREAD reprise_collision)
