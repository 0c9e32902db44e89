#!/usr/bin/env bash
# usage: scripts/validate_gltf.sh FILE...
#        scripts/validate_gltf.sh --count-instances FILE
#
# Runs the Khronos validator on .glb and .gltf files, prints its errors, and fails if there are any.
# With --count-instances it prints what glTF-Transform finds of EXT_mesh_gpu_instancing in one file,
# and how many primitives are placed in all, as {"nodes":2,"instances":500,"primitives":503}.
# Both tools come from npm, and are installed in build/gltf-tools.

caller=$PWD
source "$(dirname "$0")/common.sh"

tools=$PWD/build/gltf-tools
packages=(
  gltf-validator@2.0.0-dev.3.10
  @gltf-transform/core@4.5.1
  @gltf-transform/extensions@4.5.1
)

case ${1:--h} in -h | --help) usage && exit ;; esac

install_npm gltf-tools "${packages[@]}"

script=$PWD/scripts/validate_gltf.cjs
cd "$caller"
NODE_PATH=$tools/node_modules exec node "$script" "$@"
