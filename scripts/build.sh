#!/usr/bin/env bash
# usage: scripts/build.sh [--preset NAME] [-DOPTION=VALUE]... [TARGET...]
#
# Installs the packages that are missing, and builds the libraries, the command and the examples
# into build/release. With COPPICE_NO_INSTALL=1, no script installs anything.
# -DCOPPICE_WITH_QT=OFF does without Qt.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

if [[ " ${definitions[*]} " == *" -DCOPPICE_WITH_QT=OFF "* ]]; then
  install_packages build
else
  install_packages build qt
fi
configure "$preset" -DCOPPICE_BUILD_TESTS=OFF "${definitions[@]}"
build "$preset" "${rest[@]}"
