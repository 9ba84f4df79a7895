whorl_embed(whorl_convert convert/templates.inc ${CMAKE_CURRENT_SOURCE_DIR}/templates *)
