reprise_add_tests(vehicles core/vehicles ONE_THREAD reprise::core reprise::replay fmt::fmt)
target_sources(test_vehicles PRIVATE ../mechanics/lab.cpp)
