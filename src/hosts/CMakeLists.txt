find_package(nlohmann_json REQUIRED)
target_link_libraries(whorl_hosts PRIVATE nlohmann_json::nlohmann_json)

# The registry. Each NAME_host.cpp under this folder defines the function `Host NAME_host()`.
file(GLOB_RECURSE files CONFIGURE_DEPENDS *_host.cpp)
list(TRANSFORM files REPLACE "^.*/([^/]+)[.]cpp$" "\\1()" OUTPUT_VARIABLE hosts)
list(SORT hosts)
list(JOIN hosts ", " hosts)
configure_file(registry.cpp.in registry.cpp @ONLY)
target_sources(whorl_hosts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry.cpp)
