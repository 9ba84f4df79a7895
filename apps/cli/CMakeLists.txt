file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whorl ${sources})
whorl_unite(whorl)
target_link_libraries(whorl PRIVATE whorl_options whorl_library)

# Relocating LLVM's tables would take a quarter of the time of a cached render.
target_link_options(whorl PRIVATE -no-pie)

install(TARGETS whorl)
