# All that Whorl's build, studio and tests need, from conda-forge, for any Linux and without root.
# scripts/run and scripts/test install it by themselves where apt cannot give what is missing.
name: whorl
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The build
  - gcc >=16
  - gxx >=16
  - cmake >=4.4
  - ninja
  - pkg-config
  - ccache
  - llvmdev 22.*
  - zstd
  - zlib
  - libegl-devel
  - libgl-devel
  - glslang
  - spirv-headers
  - spirv-tools
  - cli11
  - fmt
  - muparser
  - tbb-devel
  - xxhash
  - tomlplusplus
  - nlohmann_json
  - libdeflate
  - libexif
  - libjpeg-turbo
  - lcms2
  - openexr
  - libpng
  - libtiff
  - libwebp-base
  # Video, SVG and the studio
  - ffmpeg
  - librsvg
  - qt6-main
  # Python, and the tests
  - python
  - pip
  - numpy
  - pillow
  - pytest
  - gtest
  - gmock
  - sdl2
  - git
  - parallel
