#!/usr/bin/env bash
# usage: scripts/bench.sh [--json] [--side coppice|peer] [--rounds N] [WORKLOAD...]
#
# Installs the peers, and runs the workloads on Coppice and on them: see docs/benchmarks.md.

source "$(dirname "$0")/common.sh"

install_packages build opengl qt python bench
install_venv peers benchmarks/pictures/requirements.txt
configure release -DCOPPICE_BUILD_TESTS=OFF -DCOPPICE_BUILD_BENCHMARKS=ON -DCOPPICE_WITH_QT=ON \
  -DCOPPICE_WITH_PYTHON=ON
exec /usr/bin/python3 benchmarks/run.py "$@"
