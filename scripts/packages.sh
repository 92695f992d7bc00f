# shellcheck shell=bash
# Sourced by the other scripts: what this machine has, and installing the packages that it lacks.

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
  # One unreachable source fails the update, though the packages may well come from another.
  "${apt[@]}" update >&2 || echo "apt-get update failed; trying with the lists at hand." >&2
  local names=()
  for wanted in "${missing[@]}"; do
    names+=("$(offered_package "$wanted")")
  done
  "${apt[@]}" install --yes --no-install-recommends --no-remove "${names[@]}" >&2
}

install_build_packages() {
  local packages=(
    g++ cmake ninja-build pkg-config python3
    flatbuffers-compiler libflatbuffers-dev libxxhash-dev libzstd-dev libcli11-dev
    nlohmann-json3-dev libfmt-dev libspdlog-dev libgtest-dev libgmock-dev
  )
  # Versions of Boost exclude each other, so whichever is there stays.
  [[ -e /usr/include/boost/asio.hpp ]] || packages+=("libboost1.81-dev|libboost-dev")
  install_packages "${packages[@]}"
}
