# A frei0r module holds one plug-in, so the filter and the source are two modules over the same code.
add_library(whorl_frei0r STATIC
  clock.cpp
  frame.cpp
  host.cpp
  instance.cpp
  options.cpp
  stage.cpp
  underlay.cpp
)
whorl_unite(whorl_frei0r)
target_link_libraries(whorl_frei0r PUBLIC whorl_options whorl_shared)

function(whorl_frei0r_module name is_source)
  set(target frei0r_${name})
  add_library(${target} MODULE entry_points.cpp)
  target_compile_definitions(${target} PRIVATE WHORL_FREI0R_SOURCE=${is_source}
    WHORL_MAJOR_VERSION=${PROJECT_VERSION_MAJOR} WHORL_MINOR_VERSION=${PROJECT_VERSION_MINOR})
  target_link_libraries(${target} PRIVATE whorl_frei0r)
  whorl_export_only(${target} "f0r_*;")
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/frei0r-1)
  # Hosts look in lib/, even where libraries go elsewhere.
  whorl_install_beside_library(${target} lib/frei0r-1 whorl)
endfunction()

whorl_frei0r_module(whorl 0)
whorl_frei0r_module(whorl_source 1)

# An editor lists only the filters that it has a description of.
install(FILES kdenlive.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/kdenlive/effects RENAME whorl.xml)
install(DIRECTORY shotcut/ DESTINATION ${CMAKE_INSTALL_DATADIR}/shotcut/qml/filters/whorl)
