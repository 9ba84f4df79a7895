# libwhorl.so, from the layers' objects, and what other shared objects need to go with it.

# Exports the symbols that match, and no others. The file also stays loaded after dlclose, since
# oneTBB's threads outlive their work.
function(whorl_export_only target patterns)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @patterns@ local: *; };\n" @ONLY)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()

# The way from one folder of an install to another, which holds under any prefix.
function(whorl_install_path result from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from})
  set(${result} ${to} PARENT_SCOPE)
endfunction()

# Installs a program or module that links the shared library.
function(whorl_install_beside_library target folder component)
  whorl_install_path(way ${folder} ${CMAKE_INSTALL_LIBDIR})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${way})
  install(TARGETS ${target} DESTINATION ${folder} COMPONENT ${component})
endfunction()

add_library(whorl_shared SHARED)
set_target_properties(whorl_shared PROPERTIES
  OUTPUT_NAME whorl
  EXPORT_NAME whorl
  LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION}
  # Until 1.0, a minor release may change the interface.
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_features(whorl_shared INTERFACE cxx_std_20)
target_include_directories(whorl_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(whorl_shared PRIVATE ${layers})
add_dependencies(whorl_shared whorl-glslang whorl-codecs)
whorl_export_only(whorl_shared "whorl_*; _ZN5whorl*; _ZNK5whorl*;")

whorl_install_path(from_program ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBEXECDIR}/whorl)
whorl_install_path(from_library ${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_LIBEXECDIR}/whorl)
target_compile_definitions(whorl_os PRIVATE
  WHORL_HELPER_FROM_PROGRAM="${from_program}" WHORL_HELPER_FROM_LIBRARY="${from_library}")
