# Random scenes and commands, and the means to play and compare them. Any test may link it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_test_support STATIC ${sources})
target_include_directories(reprise_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests
                                                       ${PROJECT_SOURCE_DIR})
target_link_libraries(reprise_test_support PUBLIC reprise::core reprise::protocol)

# The generated headers take most of the time to compile, and the core most of the time to run.
set_target_properties(reprise_test_support PROPERTIES UNITY_BUILD ON)
target_compile_options(reprise_test_support PRIVATE $<$<CONFIG:Release>:-O1>)
