whorl_test(glsl_test fold_test.cpp glsl_test.cpp)
