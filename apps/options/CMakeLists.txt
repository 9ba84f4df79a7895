find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The table of options and its parser, for the command line, the studio, the plug-ins and the C API.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(whorl_options STATIC ${sources})
whorl_unite(whorl_options)
# CLI11 is slow to compile, and a change to the table need not wait for it.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(whorl_options PUBLIC ${PROJECT_SOURCE_DIR}/include INTERFACE .)
target_link_libraries(whorl_options PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
