add_executable(example-drop drop.cpp)
target_link_libraries(example-drop PRIVATE reprise::core)

add_executable(example-minimal minimal.cpp)
target_link_libraries(example-minimal PRIVATE reprise::client)

add_executable(example-tumble tumble/main.cpp tumble/yard.cpp)
target_link_libraries(example-tumble PRIVATE reprise::client)

add_executable(example-rewind rewind.cpp)
target_link_libraries(example-rewind PRIVATE reprise::core)

add_executable(example-game-loop game_loop.cpp)
target_link_libraries(example-game-loop PRIVATE reprise::json)

add_executable(example-late-input late_input.cpp)
target_link_libraries(example-late-input PRIVATE reprise::core)

add_library(hitscan_rules OBJECT hitscan/rules.cpp)
target_link_libraries(hitscan_rules PRIVATE reprise::rules)
add_executable(example-hitscan hitscan/main.cpp)
target_link_libraries(example-hitscan PRIVATE reprise::core hitscan_rules)

add_executable(example-ball-game ball_game/main.cpp ball_game/rules.cpp)
target_link_libraries(example-ball-game PRIVATE reprise::client reprise::rules)

reprise_add_rules(ball-game-rules ball_game/rules.cpp)
set_target_properties(ball-game-rules PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
