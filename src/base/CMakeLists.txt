target_compile_definitions(whorl_base PRIVATE WHORL_VERSION="${PROJECT_VERSION}")
