# Adds the licences, and any library that apt lacks, just before CPack packs the Debian packages.

set(trees "")
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} key)
  list(APPEND trees ${CPACK_DEBIAN_${key}_PACKAGE_NAME}=${CPACK_TEMPORARY_DIRECTORY}/${component})
endforeach()
execute_process(COMMAND python3 -B -m whorl_packaging.debian ${CPACK_WHORL_BUILD} ${trees}
                WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/../scripts COMMAND_ERROR_IS_FATAL ANY)
