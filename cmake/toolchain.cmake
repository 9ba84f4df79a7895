# Language level, warnings and build tools for every target.

if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Whorl needs GCC 16 or Clang 22, and ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer one, and use a new build folder.")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# A project that names no build type would otherwise get a Whorl that is several times slower.
if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  add_compile_options($<$<CONFIG:>:-O2>)
endif()

# One set of objects makes both the static and the shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Designated initialisers leave out the options that keep their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Each new compiler or library has new warnings, which must stop no one's build. They are errors, if
# asked to be, only with the compilers and the system's libraries that every change is checked with.
cmake_host_system_information(RESULT distribution QUERY DISTRIB_VERSION_CODENAME)
if(NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 16|Clang 22)[.]" OR
   NOT distribution STREQUAL bookworm OR DEFINED ENV{CONDA_PREFIX})
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
endif()
# Constants folded at compile time must round as the generated code does.
add_compile_options(-ffp-contract=off)

find_program(CCACHE ccache)
if(CCACHE)
  # With relative paths, checkouts in different folders share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Linking LLVM takes the default linker many seconds. Being installed is not enough for mold, since
# its release 2.40 cannot read the linker scripts of GCC 16.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold WHORL_MOLD_WORKS)
if(WHORL_MOLD_WORKS)
  set(CMAKE_LINKER_TYPE MOLD)
endif()

# Code that nothing calls is left out of each program.
add_link_options(LINKER:--gc-sections)

option(WHORL_COMPILE_ALONE "Compile every source and header by itself, to find missing includes" OFF)
include(${CMAKE_CURRENT_LIST_DIR}/headers_alone.cmake)

# Compiles the target's sources from each folder as one unit. Most of the time of the compiler and of
# clang-tidy goes on headers, which are then read once. A file-local name must be unique in its folder.
function(whorl_unite target)
  if(WHORL_COMPILE_ALONE)
    whorl_compile_headers_alone(${target})
    # Four sources in five include each of these, and reading them would take most of the time.
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <memory>)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes each source of the unit for a header, where file-local types would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  get_target_property(base ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
