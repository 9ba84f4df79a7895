whorl_embed(whorl_effects effects/embedded.inc ${PROJECT_SOURCE_DIR}/effects *.frag *.toml)
