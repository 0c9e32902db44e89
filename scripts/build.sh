#!/usr/bin/env bash
# usage: scripts/build.sh [--preset NAME] [-DOPTION=VALUE]... [TARGET...]
#
# Installs the packages that are missing, and builds all but the tests into build/release. With
# COPPICE_NO_INSTALL=1, no script installs anything. -DCOPPICE_WITH_QT=OFF and
# -DCOPPICE_WITH_PYTHON=OFF do without those.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

lists=(build)
for part in qt python; do
  [[ " ${definitions[*]} " == *" -DCOPPICE_WITH_${part^^}=OFF "* ]] || lists+=("$part")
done
install_packages "${lists[@]}"
configure "$preset" -DCOPPICE_BUILD_TESTS=OFF "${definitions[@]}"
build "$preset" "${rest[@]}"
