# scripts/fuzz builds and runs these, with the `fuzz` preset. They take only the sources that they
# need, since the whole library is slow to build with sanitizers.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/effects/*.cpp ${src}/glsl/*.cpp ${src}/graph/*.cpp
     ${src}/base/*.cpp ${src}/hosts/*.cpp ${src}/scene/*.cpp ${src}/os/descriptor.cpp)
list(APPEND sources ${src}/api/diagnostic.cpp ${src}/api/guarded.cpp ${src}/api/text.cpp
     ${PROJECT_BINARY_DIR}/src/hosts/registry.cpp)
list(FILTER sources EXCLUDE REGEX "/(glsl/spirv|base/version).cpp$")

function(whorl_fuzzer name)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:whorl_effects,INCLUDE_DIRECTORIES>)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  if(WHORL_FUZZ)
    target_sources(${name} PRIVATE ${ARGN})
    # Reading these would take most of each source's time.
    target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <filesystem> <fmt/core.h>
                              <functional> <map> <memory> <set> <span> <unordered_map> <variant>)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

find_package(tomlplusplus REQUIRED)
whorl_fuzzer(fuzz_inputs ${sources})
target_link_libraries(fuzz_inputs PRIVATE tomlplusplus::tomlplusplus)

file(GLOB sources CONFIGURE_DEPENDS ${src}/ir/*.cpp ${src}/ir/spirv/*.cpp ${src}/base/error.cpp
     ${src}/base/memory.cpp)
list(FILTER sources EXCLUDE REGEX "/(optimise|interpreter|print|frame_program|rewriter).cpp$")
whorl_fuzzer(fuzz_spirv ${sources})
target_compile_definitions(fuzz_spirv PRIVATE SPV_ENABLE_UTILITY_CODE)
