reprise_add_tests(casts core/casts reprise_collision)
