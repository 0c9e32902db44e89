#!/usr/bin/env bash
# usage: scripts/reference.sh
#
# Makes the reference of the public headers with Doxygen. A warning is an error.

source "$(dirname "$0")/common.sh"
(($# == 0)) || { usage && exit; }

install_packages reference
mkdir -p build
doxygen docs/Doxyfile
echo "The reference is $PWD/build/reference/index.html"
