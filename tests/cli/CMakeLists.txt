# Each test_NAME.py here drives build/whorl from outside, and is one test called cli.NAME.
# Debian's numpy and Pillow belong to its own Python, which may not be the first on the PATH.
function(whorl_has_numpy is_valid python)
  execute_process(COMMAND ${python} -c "import numpy, PIL" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${is_valid} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(WHORL_PYTHON python3 HINTS /usr/bin VALIDATOR whorl_has_numpy REQUIRED)
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM module)
  string(REPLACE "test_" "cli." name ${module})
  add_test(NAME ${name} COMMAND ${WHORL_PYTHON} -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT WHORL=$<TARGET_FILE:whorl>)
endforeach()

# Where no locale is set Python sets one, and ccache would then have none of a clone's objects.
set_property(TEST cli.install APPEND PROPERTY ENVIRONMENT PYTHONCOERCECLOCALE=0)
