#!/usr/bin/env bash
# usage: scripts/test.sh [--preset NAME] [-DOPTION=VALUE]... [CTEST_OPTION...]
#
# Installs the packages that are missing, builds everything and runs the tests. The presets are
# release, debug, asan and tsan. `-R PATTERN` runs the tests whose names match.

source "$(dirname "$0")/common.sh"
read_build_options "$@"

install_packages build opengl qt python test
[[ $preset != *san ]] || install_packages sanitize
configure "$preset" "${definitions[@]}"
build "$preset"
run_tests "$preset" "${rest[@]}"
