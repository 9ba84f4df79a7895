find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
add_executable(studio_test harness.cpp ${tests})
whorl_unite(studio_test)
target_link_libraries(studio_test PRIVATE whorl_studio Qt6::Test GTest::gmock)
target_compile_options(studio_test PRIVATE -O0)
set_target_properties(studio_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(studio_test whorl whorl-studio)

add_test(NAME studio COMMAND ${XVFB_RUN} -a -s "-screen 0 1600x1000x24" $<TARGET_FILE:studio_test>)

add_executable(studio_bench ${PROJECT_SOURCE_DIR}/bench/studio.cpp)
target_link_libraries(studio_bench PRIVATE whorl_studio)
target_compile_options(studio_bench PRIVATE -O0)
set_target_properties(studio_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
