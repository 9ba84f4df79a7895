# Puts the licences of what is linked in into each Debian package, just before CPack packs it.

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} key)
  set(folder ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
  execute_process(COMMAND python3 -B -m whorl_packaging.licences ${CPACK_WHORL_BUILD} ${folder}/licenses
                  WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/../scripts COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE ${folder}/licenses/whorl.txt ${folder}/copyright)
endforeach()
