#!/usr/bin/env bash
# usage: scripts/check_package.sh [--all] [PYTEST_OPTION...]
#
# Builds programs outside the checkout: against a prefix that was moved, against the .deb, and
# through FetchContent. --all adds whole builds through FetchContent, which take minutes.

source "$(dirname "$0")/common.sh"

chosen=(-m "not slow")
case ${1:-} in
  -h | --help) usage && exit ;;
  --all) chosen=() && shift ;;
esac

install_packages test
scripts/package.sh
/usr/bin/python3 -B -m pytest -q tests/package "${chosen[@]}" "$@"
