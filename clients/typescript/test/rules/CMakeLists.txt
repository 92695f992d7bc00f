# A game's project. Each line gives NAME.so and NAME.wasm.
cmake_minimum_required(VERSION 3.22)
project(rules C CXX)
set(REPRISE_RULES_ONLY ON)
add_subdirectory(../../../.. reprise)

reprise_add_rules(game WASM ../game.c)
reprise_add_rules(ball WASM ../../../../examples/ball_game/rules.cpp)
reprise_add_rules(tour WASM tour.cpp)
reprise_add_rules(faults WASM faults.cpp)
reprise_add_rules(inexact WASM inexact.c)
