whorl_test(engine_test
  builtins_test.cpp
  gpu_test.cpp
  harness.cpp
  kernel_test.cpp
  language_test.cpp
  random_program.cpp
  sampling_test.cpp
  size_test.cpp
  work_test.cpp
)
target_link_libraries(engine_test PRIVATE TBB::tbb)
