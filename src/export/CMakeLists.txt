find_package(nlohmann_json REQUIRED)

target_link_libraries(whorl_export PRIVATE nlohmann_json::nlohmann_json)
