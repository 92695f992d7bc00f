reprise_add_tests(joints core/joints ONE_THREAD reprise::core reprise::protocol fmt::fmt)
target_sources(test_joints PRIVATE ../mechanics/lab.cpp)
