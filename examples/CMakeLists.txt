add_executable(example-minimal minimal.cpp)
target_link_libraries(example-minimal PRIVATE reprise::client)

add_executable(example-tumble tumble/main.cpp tumble/yard.cpp)
target_link_libraries(example-tumble PRIVATE reprise::client)

add_library(ball-game-rules MODULE ball_game/rules.cpp)
target_include_directories(ball-game-rules PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
set_target_properties(ball-game-rules PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                           ${PROJECT_BINARY_DIR}/bin)
