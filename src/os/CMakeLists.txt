pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

target_link_libraries(whorl_os PRIVATE PkgConfig::xxhash)
target_link_libraries(whorl_os PRIVATE ${CMAKE_DL_LIBS})
