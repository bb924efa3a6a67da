# shellcheck shell=bash disable=SC2034 # The lists are used by the scripts that source this file.
# Shared by the scripts in this directory: the packages that the project needs, and how it is built.

source_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkgconf
  libcli11-dev libexpected-dev libfmt-dev nlohmann-json3-dev
  libsdl2-dev libsdl2-ttf-dev libimgui-dev libstb-dev libfontconfig-dev libfribidi-dev libharfbuzz-dev
  fonts-inter fonts-wqy-microhei zenity
  libenet-dev libhwy-dev libspdlog-dev libsqlitecpp-dev libsqlite3-dev libssl-dev libutf8proc-dev
)

# Debian 13 split Catch2's library off from the package that Debian 12 has.
test_packages=(libcatch2-dev)
if grep -qsE '^VERSION_CODENAME=(bookworm|jammy)' /etc/os-release; then
  test_packages=(catch2)
fi
test_packages+=(fonts-dejavu-core gettext libglib2.0-bin shared-mime-info)

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# Installs those of the named packages that are missing.
install_packages() {
  local requested=("$@") missing=() sudo_command=() package
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. If the build fails, install your system's versions of: ${requested[*]}" >&2
    return
  fi
  for package in "${requested[@]}"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || {
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    }
    sudo_command=(sudo)
  fi
  "${sudo_command[@]}" apt-get update -qq
  "${sudo_command[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure_build BUILD_DIRECTORY [CMAKE OPTION...]. A directory that plain CMake configured keeps its generator.
# Each target is one translation unit, since most of the compile time is spent on library headers.
configure_build() {
  local build_directory=$source_directory/$1
  shift
  CMAKE_GENERATOR=Ninja cmake -S "$source_directory" -B "$build_directory" --log-level=WARNING \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
}

# build_targets BUILD_DIRECTORY [CMAKE --build OPTION...]
build_targets() {
  local build_directory=$source_directory/$1
  shift
  cmake --build "$build_directory" --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}

# run_tests BUILD_DIRECTORY [CTEST OPTION...]
run_tests() {
  local build_directory=$source_directory/$1
  shift
  ctest --test-dir "$build_directory" --output-on-failure --no-tests=error --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
