# Shared by the shell scripts here and by .ci/run. Everything here prints to standard error only.
# The packages that the scripts install are listed in packages.txt.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
source "$root/scripts/dependencies.sh"

# Runs a command in the checkout, while no other script is changing build/.
with_build_folder() (
  cd "$root" && mkdir -p build && flock build "$@"
) >&2 </dev/null

cached_setting() { sed -n "s/^$1:[A-Z]*=//p" "$root/build/CMakeCache.txt"; }

# A build cannot go on if it was begun with tools that are too old, or outside conda's environment.
is_configured() {
  [[ -f $root/build/build.ninja ]] && is_new_compiler "$(cached_setting CMAKE_CXX_COMPILER)" &&
    is_new_llvm "$(cached_setting LLVM_CONFIG)" &&
    { ! has_conda_environment || grep -qF "=$conda_environment/bin/" "$root/build/CMakeCache.txt"; }
}

# configure [OPTION...] makes build/ an optimised build. A new one leaves out the tests.
configure() {
  is_configured || set -- --fresh -DWHORL_TESTS=OFF "$@"
  with_build_folder cmake --preset release --log-level=WARNING "$@"
}

# build TARGET... prints nothing when nothing needs building.
build() {
  with_build_folder ninja -C build -j "$(nproc)" "$@" 2>&1 |
    sed -u '/Entering directory/d; /Re-checking globbed/d; /no work to do/d' >&2
}
