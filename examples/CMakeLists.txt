# A project of its own, which uses an installed Whorl:
#
#     cmake -S examples -B build-examples && cmake --build build-examples
cmake_minimum_required(VERSION 4.4)
project(whorl_examples LANGUAGES C CXX)

find_package(whorl 0.2 REQUIRED)

add_executable(draw draw.cpp)
target_link_libraries(draw PRIVATE whorl::whorl)

add_executable(draw_c draw.c)
target_link_libraries(draw_c PRIVATE whorl::whorl)

find_package(SDL2)
if(SDL2_FOUND)
  add_executable(whirlpool_game whirlpool_game.cpp)
  target_link_libraries(whirlpool_game PRIVATE whorl::whorl SDL2::SDL2)
endif()
