reprise_add_tests(scene scene ONE_THREAD reprise::replay)
