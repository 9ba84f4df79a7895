# `cpack`, in the build folder, writes one Debian package for each install component.

# All that is installed but the studio. scripts/package builds this, and so no tests.
add_custom_target(whorl_parts)
add_dependencies(whorl_parts whorl whorl_shared whorl_printed frei0r_whorl frei0r_whorl_source)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Whorl project" CACHE STRING "The packages' Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fragment shaders with no GPU and no display")
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)

get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_WHORL_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_packages.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/installed_size.cmake)

set(CPACK_DEBIAN_WHORL_PACKAGE_NAME whorl)
set(CPACK_DEBIAN_WHORL_DESCRIPTION
"Whorl runs shaders written for Shadertoy, three.js, GameMaker, glslCanvas, ISF
and gl-transitions, and writes pictures, sprite sheets, animations and video.
This package has the command, the C++ and C library with its headers, and the
frei0r plug-ins for ffmpeg and video editors.")
set(CPACK_DEBIAN_WHORL_PACKAGE_RECOMMENDS "ffmpeg, librsvg2-bin")
# EGL is loaded only for the GPU back end.
set(CPACK_DEBIAN_WHORL_PACKAGE_SUGGESTS "libegl1, whorl-studio")

set(CPACK_DEBIAN_STUDIO_PACKAGE_NAME whorl-studio)
set(CPACK_DEBIAN_STUDIO_DESCRIPTION "This package has the studio, a live window for editing shaders.")
set(CPACK_DEBIAN_ENABLE_COMPONENT_DEPENDS ON)
set(CPACK_COMPONENT_STUDIO_DEPENDS whorl)
set(CPACK_DEBIAN_STUDIO_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins")
set(CPACK_DEBIAN_STUDIO_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono")

include(CPack)
