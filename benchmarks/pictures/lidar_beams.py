"""The lidar of the `lidar` workload, which stands at the camera of `arm` and faces the same way."""

import numpy as np

import stages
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
