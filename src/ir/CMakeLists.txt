# For spv::HasResultAndType.
target_compile_definitions(whorl_ir PRIVATE SPV_ENABLE_UTILITY_CODE)
