#!/usr/bin/env bash
# usage: scripts/package.sh [-DOPTION=VALUE]...
#
# Builds Coppice, and makes the Debian package build/release/coppice_VERSION_ARCHITECTURE.deb.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

install_packages package
scripts/build.sh --preset "$preset" "${definitions[@]}"
rm -f "build/$preset"/coppice_*.deb
cpack --config "build/$preset/CPackConfig.cmake" -B "build/$preset" >/dev/null
echo "The package is $(echo "$PWD/build/$preset"/coppice_*.deb)"
