file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whorl ${sources})
whorl_unite(whorl)
target_link_libraries(whorl PRIVATE whorl_options whorl_library)

# Relocating LLVM's tables would take a quarter of the time of a cached render.
target_link_options(whorl PRIVATE -no-pie)

install(TARGETS whorl)

# The same command over the shared library, for the wheel, which has that library anyway.
add_executable(whorl-thin $<TARGET_OBJECTS:whorl>)
get_target_property(libraries whorl LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE "^whorl_library$" whorl_shared)
target_link_libraries(whorl-thin PRIVATE ${libraries})
set_target_properties(whorl-thin PROPERTIES LINKER_LANGUAGE CXX BUILD_RPATH_USE_ORIGIN ON)
