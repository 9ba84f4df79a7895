# Each test_NAME.py here imports python/whorl with this build's library, and is one test called
# python.NAME. They compare it with the command, by the means of tests/cli.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM module)
  string(REPLACE "test_" "python." name ${module})
  add_test(NAME ${name} COMMAND ${WHORL_PYTHON} -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "WHORL=$<TARGET_FILE:whorl>;WHORL_LIBRARY=$<TARGET_FILE:whorl_shared>;CC=${CMAKE_C_COMPILER}")
endforeach()
