#!/usr/bin/env bash
# usage: scripts/build.sh [--preset NAME] [-DOPTION=VALUE]... [TARGET...]
#
# Installs the packages that are missing, and builds all but the tests into build/release. With
# COPPICE_NO_INSTALL=1, no script installs anything. -DCOPPICE_WITH_OPENGL=OFF, -DCOPPICE_WITH_QT=OFF
# and -DCOPPICE_WITH_PYTHON=OFF do without those.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

wanted() { [[ " ${definitions[*]} " != *" -DCOPPICE_WITH_$1=OFF "* ]]; }

lists=(build)
if wanted OPENGL; then lists+=(opengl); fi
if wanted OPENGL && wanted QT; then lists+=(qt); fi
if wanted PYTHON; then lists+=(python); fi
install_packages "${lists[@]}"
configure "$preset" -DCOPPICE_BUILD_TESTS=OFF "${definitions[@]}"
build "$preset" "${rest[@]}"
