find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET lcms2 libexif libpng)
target_link_libraries(whorl_media PRIVATE PkgConfig::codecs ZLIB::ZLIB nlohmann_json::nlohmann_json)

# Each shared library adds to every start, so these are linked statically where that is possible.
# Debian's archives cannot go into a shared library.
set(is_shared $<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>)
set(names deflate jpeg webpdemux webp)
# From release 1.3, part of libwebp is a library of its own.
pkg_check_modules(webp REQUIRED libwebp)
if(webp_VERSION VERSION_GREATER_EQUAL 1.3)
  list(APPEND names sharpyuv)
endif()
foreach(name IN LISTS names)
  find_library(${name}_library NAMES lib${name}.a ${name} REQUIRED)
  find_library(${name}_shared_library ${name} REQUIRED)
  target_link_libraries(whorl_media PRIVATE
                        $<IF:${is_shared},${${name}_shared_library},${${name}_library}>)
endforeach()

set(vectorised_sources palette.cpp pixels.cpp png_rows.cpp resize.cpp run_deflate.cpp
                       steady_pixels.cpp tone_map.cpp yuv.cpp)
set_source_files_properties(${vectorised_sources} TARGET_DIRECTORY whorl_media
  PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math" SKIP_PRECOMPILE_HEADERS ON)
