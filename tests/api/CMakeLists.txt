file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
whorl_test(api_test ${tests})
target_link_libraries(api_test PRIVATE whorl_c_api whorl_options whorl::whorl)

# cli.install builds the examples against an install. This target is for scripts/lint.
add_library(examples OBJECT EXCLUDE_FROM_ALL ../../examples/draw.cpp ../../examples/whirlpool_game.cpp)
find_package(SDL2 REQUIRED)
target_link_libraries(examples PRIVATE whorl_shared SDL2::SDL2)
