cmake_minimum_required(VERSION 3.25)
project(whorl VERSION 0.2.0 LANGUAGES C CXX)

option(WHORL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WHORL_STUDIO "Build the studio, which needs Qt 6" OFF)

include(cmake/toolchain.cmake)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME whorl)

find_package(fmt REQUIRED)
# Newer releases moved `format` and `join` out of the light headers that Debian 12's has them in.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_options(fmt::fmt INTERFACE "SHELL:-include fmt/ranges.h")
endif()
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)

# The layers, from the bottom. docs/architecture.md gives the job of each.
include(cmake/layers.cmake)
whorl_layer(base)
whorl_layer(os USES base)
whorl_layer(graph USES base)
whorl_layer(effects USES base)
whorl_layer(ir USES base graph)
whorl_layer(glsl USES base os graph)
whorl_layer(media USES base os)
whorl_layer(backend FLAT USES base os graph)
whorl_layer(backend/cpu USES base os graph ir backend)
whorl_layer(backend/gpu USES base os graph ir backend)
whorl_layer(hosts USES base os graph effects glsl)
whorl_layer(scene USES base os graph effects glsl hosts)
whorl_layer(writing USES base graph effects glsl hosts scene)
whorl_layer(render USES base os graph ir media backend)
whorl_layer(export USES base os graph media render)
whorl_layer(debug USES base graph ir media backend backend/cpu hosts scene render export)
whorl_layer(convert USES base os graph effects ir glsl media backend hosts scene render)
whorl_layer(api USES base os graph effects ir glsl media backend backend/cpu backend/gpu hosts scene
                     writing render export debug convert)
get_property(layers GLOBAL PROPERTY whorl_layers)

add_library(whorl_library STATIC)
set_target_properties(whorl_library PROPERTIES OUTPUT_NAME whorl)
target_include_directories(whorl_library PUBLIC include)
target_link_libraries(whorl_library PRIVATE ${layers})
include(cmake/shared_library.cmake)

# Whorl's own programs start sooner with the static library. Another project's need the shared one,
# which finds the GLSL compiler beside itself.
if(PROJECT_IS_TOP_LEVEL)
  add_library(whorl::whorl ALIAS whorl_library)
else()
  add_library(whorl::whorl ALIAS whorl_shared)
endif()

add_subdirectory(apps/options)
add_subdirectory(apps/c_api)
add_subdirectory(apps/cli)
add_subdirectory(apps/codecs)
add_subdirectory(apps/frei0r)
add_subdirectory(apps/glslang)
if(WHORL_STUDIO)
  add_subdirectory(apps/studio)
endif()

include(cmake/install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()

if(WHORL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
