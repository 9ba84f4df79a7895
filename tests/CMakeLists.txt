find_package(GTest REQUIRED)
include(GoogleTest)

# whorl_test(NAME SOURCES...) makes one test program, which may include the library's own headers.
function(whorl_test name)
  add_executable(${name} ${ARGN})
  whorl_unite(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE whorl::whorl fmt::fmt GTest::gmock GTest::gtest_main)
  # Tests spend their time in the library, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

# The library looks for these beside the program that it is linked into.
foreach(part IN ITEMS whorl-glslang whorl-codecs.so)
  file(CREATE_LINK ../${part} ${PROJECT_BINARY_DIR}/tests/${part} SYMBOLIC)
endforeach()

add_subdirectory(api)
add_subdirectory(cli)
add_subdirectory(fuzz)
add_subdirectory(glsl)
add_subdirectory(engine)
add_subdirectory(os)
add_subdirectory(python)
add_subdirectory(render)
if(WHORL_STUDIO)
  add_subdirectory(studio)
endif()
