find_package(OpenEXR 3.1 REQUIRED)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)

add_library(whorl-codecs MODULE exr.cpp module.cpp tiff.cpp tiff_file.cpp)
whorl_unite(whorl-codecs)
set_target_properties(whorl-codecs PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(whorl-codecs PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(whorl-codecs PRIVATE OpenEXR::OpenEXR PkgConfig::tiff)
whorl_export_only(whorl-codecs "whorl_codec_module;")
add_dependencies(whorl_library whorl-codecs)

install(TARGETS whorl-codecs DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/whorl)
