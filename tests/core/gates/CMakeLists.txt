find_package(fmt REQUIRED)
reprise_add_tests(gates core/gates reprise_test_support reprise::replay fmt::fmt)
target_sources(test_gates PRIVATE ../mechanics/lab.cpp)
add_dependencies(test_gates reprise_cli)
