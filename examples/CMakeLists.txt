add_executable(example-minimal minimal.cpp)
target_link_libraries(example-minimal PRIVATE reprise::client)

add_executable(example-tumble tumble/main.cpp tumble/yard.cpp)
target_link_libraries(example-tumble PRIVATE reprise::client)
