#!/usr/bin/env bash
# usage: scripts/bench.sh [--json] [--side coppice|peer] [--rounds N] [WORKLOAD...]
#
# Installs the peers, and runs the workloads on Coppice and on them: see docs/benchmarks.md.

source "$(dirname "$0")/common.sh"

install_packages build qt python bench
configure release -DCOPPICE_BUILD_TESTS=OFF -DCOPPICE_BUILD_BENCHMARKS=ON -DCOPPICE_WITH_QT=ON
exec /usr/bin/python3 benchmarks/run.py "$@"
