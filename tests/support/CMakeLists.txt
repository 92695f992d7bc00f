# Random scenes and commands, and the means to play and compare them. Any test may link it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reprise_test_support STATIC ${sources})
target_include_directories(reprise_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests
                                                       ${PROJECT_SOURCE_DIR})
target_link_libraries(reprise_test_support PUBLIC reprise::core reprise::protocol)
set_target_properties(reprise_test_support PROPERTIES UNITY_BUILD ON)
reprise_reuse_precompiled(reprise_test_support)
