# shellcheck shell=bash
# Sourced after packages.sh by the scripts that test clients/typescript and clients/viewer.

# Installs npm, Chromium and the packages of the lock file, unless they are there.
install_node_packages() {
  command -v npm >/dev/null || install_packages npm
  [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null || install_packages chromium
  local installed=clients/node_modules/.installed-lock.json
  if ! cmp -s clients/package-lock.json "$installed"; then
    (cd clients && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline)
    cp clients/package-lock.json "$installed"
  fi
}
