# Finds which of the packages in packages.txt are missing, and gets them. common.sh sources this.
# shellcheck shell=bash disable=SC2154

conda_environment=${XDG_DATA_HOME:-${HOME-}/.local/share}/whorl-environment

has_program() { command -v "$1" >/dev/null; }

has_module() {
  /usr/bin/python3 -c "import $1" 2>/dev/null || python3 -c "import $1" 2>/dev/null
}

has_header() {
  local folder
  for folder in "${header_folders[@]}"; do
    [[ -e $folder/$1 ]] && return
  done
  return 1
}

# Where there is no dpkg, nothing can tell that such a package is missing.
has_dpkg() {
  ! has_program dpkg-query ||
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$2" 2>/dev/null) =~ (^| )installed ]]
}

has_check() { "has_$1"; }

is_new_compiler() {
  local version
  version=$("$@" -dumpversion 2>/dev/null) && ((${version%%.*} >= 16))
}

# shellcheck disable=SC2086 # CXX may have options.
has_compiler() { is_new_compiler ${CXX:-c++}; }

# Debian and Ubuntu install GCC 16 under a name of its own while their default is older.
use_gcc_16() {
  if [[ -z ${CXX-} ]] && ! has_compiler && has_program g++-16; then export CC=gcc-16 CXX=g++-16; fi
}

has_cmake() {
  [[ $(cmake --version 2>/dev/null) =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 404))
}

is_new_llvm() {
  local version
  version=$("$1" --version 2>/dev/null) && ((${version%%.*} >= 22)) &&
    [[ -e $("$1" --includedir)/llvm/IR/Module.h ]]
}

# It looks where src/backend/cpu/CMakeLists.txt does.
has_llvm() { is_new_llvm llvm-config-22 || is_new_llvm llvm-config; }

has_mesa() { compgen -G "/usr/share/glvnd/egl_vendor.d/*mesa.json" >/dev/null; }

describe_sign() {
  case $1:$2 in
    check:compiler) echo "GCC 16 or newer" ;;
    check:cmake) echo "CMake 4.4 or newer" ;;
    check:llvm) echo "LLVM 22 or newer, with its headers" ;;
    check:mesa) echo "Mesa's driver for EGL" ;;
    module:*) echo "the Python module $2" ;;
    dpkg:*) echo "the package" ;;
    *) echo "the $1 $2" ;;
  esac
}

# The folders that the compiler searches, and those of the prefixes that CMake is told of.
find_header_folders() {
  local line prefixes
  header_folders=()
  while IFS= read -r line; do
    [[ $line == " /"* && -d ${line# } ]] && header_folders+=("${line# }")
  done < <(${CXX:-c++} -xc++ -E -v /dev/null 2>&1)
  ((${#header_folders[@]})) || header_folders=(/usr/local/include /usr/include{,/*-linux-gnu})
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH-}"
  header_folders+=("${prefixes[@]/%//include}")
}

# Sets `needed`, `wanted` and `extra` to the missing packages of these groups, and `signs` to what
# was looked for.
find_missing() {
  local group package rank kind sign incomplete="" extras=() header_folders
  needed=() wanted=() extra=() signs=()
  use_gcc_16
  find_header_folders
  while read -r group package rank kind sign; do
    [[ $group && " $* " == *" $group "* ]] || continue
    if [[ $rank == extra ]]; then
      extras+=("$group $package")
    elif ! "has_$kind" "$sign" "$package" </dev/null; then
      if [[ $rank == needed ]]; then needed+=("$package"); else wanted+=("$package"); fi
      signs[$package]=$(describe_sign "$kind" "$sign")
      incomplete+=" $group "
    fi
  done <"$root/scripts/packages.txt"
  for package in "${extras[@]}"; do
    [[ $incomplete != *" ${package% *} "* ]] || extra+=("${package#* }")
  done
}

# Otherwise apt takes a name that it lacks for a regular expression, and g++-16 matches clang-16.
apt_offers() {
  [[ $(LC_ALL=C apt-cache policy "$1" -o APT::Cmd::Pattern-Only=true) =~ Candidate:\ [0-9] ]]
}

# Without its lists apt offers nothing, and only root can fetch them.
apt_may_offer_any() {
  local package
  [[ $(LC_ALL=C apt-cache policy) == *" Packages"* ]] || return 0
  for package; do apt_offers "$package" && return; done
  return 1
}

# Installs nothing unless apt has all that is needed, which an old release does not. It fails if apt
# has them and cannot install them, since a passing fault is no reason to move to conda for good.
install_with_apt() {
  local package packages=("${needed[@]}") as_root=()
  has_program apt-get || return 0
  ((${#needed[@]})) || apt_may_offer_any "${wanted[@]}" || return 0
  if ((EUID != 0)); then
    [[ -z ${WHORL_NO_SUDO-} ]] && has_program sudo || return 0
    as_root=(sudo)
  fi
  echo "Installing with apt:" "${needed[@]}" "${wanted[@]}" "${extra[@]}"
  "${as_root[@]}" true || return 0
  # One broken source is no reason to give up on the others.
  "${as_root[@]}" apt-get update -qq || true
  for package in "${needed[@]}"; do
    apt_offers "$package" || { echo "apt has no $package." && return 0; }
  done
  for package in "${wanted[@]}" "${extra[@]}"; do
    if apt_offers "$package"; then packages+=("$package"); fi
  done
  # A machine that has just started is often busy with its own upgrades.
  ((${#packages[@]} == 0)) || "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=600 --no-install-recommends "${packages[@]}" ||
    ((${#needed[@]} == 0))
}

has_conda_environment() { [[ -x $conda_environment/bin/c++ ]]; }

# Its compiler finds its own headers and libraries, so it needs no activation script.
use_conda_environment() {
  has_conda_environment || return 0
  export PATH=$conda_environment/bin:$PATH CMAKE_PREFIX_PATH=$conda_environment
  export CONDA_PREFIX=$conda_environment CC=$conda_environment/bin/cc CXX=$conda_environment/bin/c++
}

install_with_conda() {
  local manager action=create options=(--prefix "$conda_environment" --file "$root/environment.yml")
  manager=$(command -v micromamba || command -v mamba || command -v conda) || return 0
  echo "Installing environment.yml in $conda_environment, for:" "${needed[@]}"
  [[ ! -d $conda_environment/conda-meta ]] || action=update
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env "$action" --quiet "${options[@]}" ||
    return 0
  use_conda_environment
}

list_missing() {
  local package
  for package; do printf '  %-22s %s\n' "$package" "${signs[$package]}"; done
}

# require GROUP... makes sure of the groups' packages, or else lists the missing ones and fails.
# It uses what is installed, then apt, and then conda-forge.
require() {
  local needed wanted extra
  local -A signs
  use_conda_environment
  find_missing "$@"
  if ((${#needed[@]} + ${#wanted[@]})) && ! has_conda_environment; then
    install_with_apt || return 1
    find_missing "$@"
  fi
  if ((${#needed[@]})); then
    install_with_conda
    find_missing "$@"
  fi
  if ((${#needed[@]})); then
    echo "These are missing. The names are Debian's and Ubuntu's, and each is followed by what was not found:"
    list_missing "${needed[@]}"
    if has_program apt-get; then echo "Install them with: sudo apt install ${needed[*]}"; fi
    echo "With micromamba, mamba or conda on the PATH, this script installs what the build needs, without root."
    return 1
  fi
  if ((${#wanted[@]})); then
    echo "Going on without these:"
    list_missing "${wanted[@]}"
  fi
} >&2 </dev/null
