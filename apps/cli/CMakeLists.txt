find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The frei0r plug-ins read their options with this too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(whorl_commands STATIC ${sources})
whorl_unite(whorl_commands)
target_include_directories(whorl_commands PUBLIC ${PROJECT_SOURCE_DIR}/include INTERFACE .)
target_link_libraries(whorl_commands PUBLIC fmt::fmt
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(whorl main.cpp)
target_link_libraries(whorl PRIVATE whorl_commands whorl_library)

# Relocating LLVM's tables would take a quarter of the time of a cached render.
target_link_options(whorl PRIVATE -no-pie)

install(TARGETS whorl)
