pkg_check_modules(muparser REQUIRED IMPORTED_TARGET GLOBAL muparser)
target_link_libraries(whorl_render PRIVATE PkgConfig::muparser)
