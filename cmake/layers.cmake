# Each folder of src/ is a layer: a target that may include only the layers that it names.

# whorl_layer(FOLDER [FLAT] [USES FOLDER...]) makes the target whorl_NAME from the sources under
# src/FOLDER, where NAME is the folder's last part. FLAT leaves out its subfolders.
function(whorl_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "FLAT" "" USES)
  cmake_path(GET folder FILENAME name)
  set(target whorl_${name})
  set(path ${PROJECT_SOURCE_DIR}/src/${folder})
  if(layer_FLAT)
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.h)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.h)
  endif()
  get_property(earlier GLOBAL PROPERTY whorl_layer_folders)
  foreach(used IN LISTS layer_USES)
    if(NOT used IN_LIST earlier)
      message(FATAL_ERROR "src/${folder} cannot use src/${used}, which is not below it")
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY whorl_layer_folders ${folder})

  set(stamp ${PROJECT_BINARY_DIR}/layers/${name}.checked)
  set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DLAYER=${folder} "-DUSES=${layer_USES}" "-DSOURCES=${sources}"
            -DSTAMP=${stamp} -P ${script}
    DEPENDS ${sources} ${script}
    COMMENT "Checking what src/${folder} includes"
    VERBATIM)

  add_library(${target} OBJECT ${sources} ${stamp})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE fmt::fmt TBB::tbb)
  set_property(GLOBAL APPEND PROPERTY whorl_layers ${target})
  # The folder's own file names the libraries that only this layer uses.
  if(EXISTS ${path}/CMakeLists.txt)
    add_subdirectory(${path})
  endif()
  whorl_unite(${target})
endfunction()
