# Each file of effects/ becomes one entry of the table in files.cpp. Editing one configures again.
set(folder ${PROJECT_SOURCE_DIR}/effects)
file(GLOB_RECURSE paths RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*.frag ${folder}/*.toml)
set(entries "")
foreach(path IN LISTS paths)
  file(READ ${folder}/${path} text)
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
endforeach()
file(CONFIGURE OUTPUT generated/effects/embedded.inc CONTENT "@entries@" @ONLY)

target_include_directories(whorl_effects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
