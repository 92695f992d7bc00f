# shellcheck shell=bash
# Sourced by the other scripts: what this machine has, and installing the packages that it lacks.

# Puts a command's heap in huge pages, where glibc and the kernel offer them. That saves clang and
# clang-tidy a fifth of their time.
with_huge_pages() {
  GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$@"
}

# nproc heeds a container's share of the processors, but not every system has it.
processor_count() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

package_is_installed() {
  [[ $(dpkg-query --show --showformat='<${db:Status-Status}>' "$1" 2>/dev/null) == *"<installed>"* ]]
}

# Of the names in "first|second", prints the first that this system offers, or else the last.
offered_package() {
  local name
  for name in ${1//|/ }; do
    [[ $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]] && break
  done
  echo "$name"
}

# install_packages NAME...: installs those that are missing. "first|second" asks for either.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed." \
      "Going on in the hope that you have the equivalents of: $*" >&2
    return
  fi

  local wanted name missing=()
  for wanted in "$@"; do
    for name in ${wanted//|/ }; do
      package_is_installed "$name" && continue 2
    done
    missing+=("$wanted")
  done
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. Install these packages as root, then try again: ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  local names=()
  {
    # Scripts that run side by side take turns.
    flock 9
    # One unreachable source fails the update, though the packages may well come from another.
    "${apt[@]}" update || echo "apt-get update failed; trying with the lists at hand."
    for wanted in "${missing[@]}"; do
      names+=("$(offered_package "$wanted")")
    done
    "${apt[@]}" install --yes --no-install-recommends --no-remove "${names[@]}"
  } 9</var/lib/dpkg >&2
}

install_build_packages() {
  local packages=(
    g++ mold ccache cmake ninja-build pkg-config python3
    flatbuffers-compiler libflatbuffers-dev libxxhash-dev libzstd-dev libcli11-dev
    nlohmann-json3-dev rapidjson-dev libtinygltf-dev libfmt-dev libssl-dev openssl
    libcapstone-dev libgtest-dev libgmock-dev curl python3-jsonschema
  )
  # Versions of Boost exclude each other, so whichever is there stays.
  [[ -e /usr/include/boost/asio.hpp ]] || packages+=("libboost1.81-dev|libboost-dev")
  install_packages "${packages[@]}"
}

# Has the presets use the newest of the versions of clang that are known to work, or else `clang`.
use_clang() {
  install_packages "clang-22|clang-19"
  local suffix
  for suffix in -22 -19 ""; do
    command -v "clang++$suffix" >/dev/null && break
  done
  export REPRISE_CLANG_SUFFIX=$suffix
  install_packages "libclang-rt$suffix-dev" "llvm$suffix"
}

# Puts Emscripten 4 or later on PATH. Debian's is too old, so one is kept in the user's cache.
use_emscripten() {
  if command -v emcc >/dev/null && [[ $(emcc -dumpversion) != [123].* ]]; then return; fi
  local version=4.0.9 installer
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/emscripten-$version
  if [[ ! -e $prefix/complete ]]; then
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "WebAssembly needs Emscripten 4 or later. Put its emcc on PATH, or put micromamba," \
        "mamba or conda there, and Emscripten will be installed from conda-forge." >&2
      return 1
    fi
    echo "Installing Emscripten $version from conda-forge into $prefix (2 GB)" >&2
    rm -rf "$prefix"
    "$installer" create --yes --quiet --prefix "$prefix" --override-channels \
      --channel conda-forge "emscripten=$version" >&2
    touch "$prefix/complete"
  fi
  export PATH=$prefix/bin:$PATH
}

# Makes the environment of environment.yml in the user's cache, and names it and its installer.
use_conda_environment() {
  if ! REPRISE_CONDA=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "The environment of environment.yml needs micromamba, mamba or conda on PATH." >&2
    return 1
  fi
  local sum
  sum=$(cksum <environment.yml)
  export REPRISE_CONDA REPRISE_CONDA_PREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/reprise/conda-${sum% *}
  [[ ! -e $REPRISE_CONDA_PREFIX/complete ]] || return 0
  echo "Installing environment.yml from conda-forge into $REPRISE_CONDA_PREFIX (2 GB)" >&2
  rm -rf "$REPRISE_CONDA_PREFIX"
  "$REPRISE_CONDA" env create --yes --quiet --prefix "$REPRISE_CONDA_PREFIX" \
    --file environment.yml >&2
  touch "$REPRISE_CONDA_PREFIX/complete"
}

# Installs, and makes this shell use, what the preset $1 needs beside the build packages.
use_tools_of_preset() {
  case $1 in
    asan | tsan | lint | clang-release) use_clang ;;
    arm64) install_packages g++-aarch64-linux-gnu qemu-user ;;
    windows) install_packages g++-mingw-w64-x86-64-posix wine wine64 ;;
    wasm) use_emscripten ;;
  esac
}

install_python_packages() {
  install_packages git gcc libc6-dev openssl flatbuffers-compiler \
    python3-{build,distributed,flatbuffers,numpy,pip,pytest,setuptools,venv,wheel,xxhash}
}

install_lint_packages() {
  use_clang
  install_packages clang-format-19 "clang-tidy$REPRISE_CLANG_SUFFIX" flake8 mypy shellcheck
}
