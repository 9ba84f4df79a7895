# Each file of templates/ becomes one entry of the table in targets/script.cpp.
file(GLOB paths RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/templates CONFIGURE_DEPENDS templates/*)
set(entries "")
foreach(path IN LISTS paths)
  file(READ templates/${path} text)
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS templates/${path})
endforeach()
file(CONFIGURE OUTPUT generated/convert/templates.inc CONTENT "@entries@" @ONLY)

target_include_directories(whorl_convert PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
