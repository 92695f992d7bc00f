# shellcheck shell=bash
# Sourced after packages.sh by the scripts that test clients/typescript and viewer/page.

# Installs npm, Chromium and the packages of clients/, unless they are there.
install_node_packages() {
  command -v npm >/dev/null || install_packages npm
  [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || install_packages chromium
  install_locked_packages clients
}

# Installs the packages of the lock file in the folder $1, unless they are there.
install_locked_packages() {
  local installed=$1/node_modules/.installed-lock.json
  if ! cmp -s "$1/package-lock.json" "$installed"; then
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline)
    cp "$1/package-lock.json" "$installed"
  fi
}
