find_package(tomlplusplus REQUIRED)
target_link_libraries(whorl_scene PRIVATE tomlplusplus::tomlplusplus)
