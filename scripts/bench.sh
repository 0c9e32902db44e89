#!/usr/bin/env bash
# usage: scripts/bench.sh [--json] [--side coppice|peer] [--rounds N] [WORKLOAD...]
#
# Installs the peers, and runs the workloads on Coppice and on them: see docs/benchmarks.md.

source "$(dirname "$0")/common.sh"

# install_python_peers: into build/peers, unless it already has them.
install_python_peers() {
  local wanted=benchmarks/pictures/requirements.txt installed=build/peers/requirements.txt
  if [[ -n ${COPPICE_NO_INSTALL:-} ]] || cmp --silent $wanted $installed; then return; fi
  echo "Installing $wanted in build/peers" >&2
  /usr/bin/python3 -m venv build/peers
  build/peers/bin/pip install --quiet --requirement $wanted >&2
  cp $wanted $installed
}

install_packages build opengl qt python bench
install_python_peers
configure release -DCOPPICE_BUILD_TESTS=OFF -DCOPPICE_BUILD_BENCHMARKS=ON -DCOPPICE_WITH_QT=ON \
  -DCOPPICE_WITH_PYTHON=ON
exec /usr/bin/python3 benchmarks/run.py "$@"
