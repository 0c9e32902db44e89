#!/usr/bin/env bash
# usage: scripts/demo.sh [OUT.png]
#
# Installs the packages that are missing, builds the command, and renders the procedure
# examples/graphs/island.xml to OUT.png (by default build/demo.png). The CPU draws it, so it needs
# no display, GPU or OpenGL.

caller=$PWD
source "$(dirname "$0")/common.sh"

picture=${1:-$PWD/build/demo.png}
case $picture in
  -h | --help) usage && exit ;;
  -*) fail "unknown option $picture" ;;
  /*) ;;
  *) picture=$caller/$picture ;;
esac

# Where OpenGL is installed already, the command keeps it, and with it `coppice view`.
opengl=OFF
[[ -n $(missing_packages opengl) ]] || opengl=ON
scripts/build.sh -DCOPPICE_WITH_OPENGL=$opengl -DCOPPICE_WITH_QT=OFF -DCOPPICE_WITH_PYTHON=OFF coppice_cli
build/release/bin/coppice render examples/graphs/island.xml -o "$picture" --set horizon=20000 \
  --device cpu
echo "The picture is $picture"
