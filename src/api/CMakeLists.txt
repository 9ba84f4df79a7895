# GCC takes a function's visibility from its declaration's namespace, and Clang from its definition's.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  set_target_properties(whorl_api PROPERTIES CXX_VISIBILITY_PRESET default)
endif()
