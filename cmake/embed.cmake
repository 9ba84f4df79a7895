# Puts text files into the library.

# whorl_embed(TARGET TABLE FOLDER PATTERN...) writes the file TABLE for the target to include. It has
# the entry {"path", "text"} for each file under FOLDER that matches. Editing one configures again.
function(whorl_embed target table folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE paths RELATIVE ${folder} CONFIGURE_DEPENDS ${patterns})
  set(entries "")
  foreach(path IN LISTS paths)
    file(READ ${folder}/${path} text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
  endforeach()
  file(CONFIGURE OUTPUT generated/${table} CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
