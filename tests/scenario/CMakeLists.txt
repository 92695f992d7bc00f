# scripts/test-scenario builds and runs these. tests/package builds them too, as a user would.
enable_language(C)
add_executable(scenario-cpp EXCLUDE_FROM_ALL drive.cpp)
target_link_libraries(scenario-cpp PRIVATE reprise::client)
add_executable(scenario-c EXCLUDE_FROM_ALL drive.c)
target_link_libraries(scenario-c PRIVATE reprise::core)
