# Shared by the shell scripts here and by .ci/run. Everything here prints to standard error only.
# shellcheck shell=bash disable=SC2034

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

build_packages=(
  g++ cmake ninja-build pkg-config ccache mold
  llvm-19-dev libzstd-dev zlib1g-dev
  libegl-dev glslang-dev glslang-tools spirv-headers spirv-tools
  libcli11-dev libfmt-dev libmuparser-dev libtbb-dev libxxhash-dev
  libtomlplusplus-dev nlohmann-json3-dev
  libdeflate-dev libexif-dev libjpeg-dev liblcms2-dev libopenexr-dev libspng-dev libtiff-dev
  libwebp-dev
)
video_packages=(ffmpeg)
studio_packages=(qt6-base-dev qt6-qpa-plugins fonts-inter fonts-jetbrains-mono)
test_packages=(
  "${studio_packages[@]}" xvfb xauth love chromium
  libgtest-dev libgmock-dev python3 python3-numpy python3-pil "${video_packages[@]}"
  libegl-mesa0 libgl1-mesa-dri dpkg-dev file git libsdl2-dev melt parallel
)
sanitizer_packages=(clang-19 libclang-rt-19-dev)
lint_packages=(clang-format-19 clang-tidy-19 flake8 git mypy python3 shellcheck)

# Installs those of the Debian packages given that are missing.
install_packages() {
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $installed$'\n' == *"installed $package"$'\n'* &&
      $installed$'\n' != *"-installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

# Runs a command in the checkout, while no other script is changing build/.
with_build_folder() (
  cd "$root" && mkdir -p build && flock build "$@"
) >&2 </dev/null
