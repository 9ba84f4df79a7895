# The C API uses only the C++ API and the table of options, and is a part of the shared library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(whorl_c_api OBJECT ${sources})
whorl_unite(whorl_c_api)
target_link_libraries(whorl_c_api PRIVATE whorl_options)
target_link_libraries(whorl_shared PRIVATE whorl_c_api whorl_options)
