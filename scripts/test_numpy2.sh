#!/usr/bin/env bash
# usage: scripts/test_numpy2.sh [-DOPTION=VALUE]... [CTEST_OPTION...]
#
# Runs the Python tests of the usual build under NumPy 2, which it installs in build/numpy2.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

install_packages python test
install_venv numpy2 tests/python/numpy2.txt
exec scripts/test.sh --build-config NumPy2 --label-regex NumPy2 --no-tests=error "$@"
