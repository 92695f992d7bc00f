reprise_add_tests(gates core/gates reprise_test_support reprise::replay fmt::fmt RUNS reprise_cli)
target_sources(test_gates PRIVATE ../mechanics/lab.cpp)
