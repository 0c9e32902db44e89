"""The lidar of the `lidar` workload, which stands at the camera of `arm` and faces the same way."""

import argparse
from typing import NamedTuple

import numpy as np

import stages
import timing
from shapes import Array

ROWS, COLUMNS = 100, 1000
VERTICAL_RANGE = np.radians([22.5, -22.5])
HORIZONTAL_RANGE = np.radians([30, -30])
ELEVATIONS = np.linspace(VERTICAL_RANGE[0], VERTICAL_RANGE[1], ROWS)
AZIMUTHS = np.linspace(HORIZONTAL_RANGE[0], HORIZONTAL_RANGE[1], COLUMNS)


def pose_on(stage: stages.Stage) -> Array:
    """With X forwards and Z up."""
    pose: Array = stage.cameras[0][:, [2, 0, 1, 3]] * [-1, -1, 1, 1]
    return pose


class Scan(NamedTuple):
    ranges: Array
    ids: Array
    points: Array
    local_points: Array
    normals: Array


def report(options: argparse.Namespace, scan: Scan, **figures: float) -> None:
    hit = np.isfinite(scan.ranges)
    shape = (1, ROWS, COLUMNS)
    pictures = timing.Pictures(None, np.where(hit, scan.ranges, 0).reshape(shape),
                               scan.ids.reshape(shape))
    checks = {f"{name}_check": float(np.abs(getattr(scan, name)[hit]).mean(dtype=float))
              for name in ("points", "local_points", "normals")}
    timing.report(options, pictures, ids_check=timing.id_edges(pictures), **checks, **figures)
