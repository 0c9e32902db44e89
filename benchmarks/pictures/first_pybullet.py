"""usage: first_pybullet.py ARM.urdf [PICTURE.npz]"""

import sys

import numpy as np
import pybullet

from first_view import DEGREES, EYE, HEIGHT, TARGET, UP, WIDTH

NEAR, FAR = 0.1, 10

pybullet.connect(pybullet.DIRECT)
pybullet.loadURDF(sys.argv[1], useFixedBase=True, flags=pybullet.URDF_IGNORE_COLLISION_SHAPES)
projection = list(pybullet.computeProjectionMatrixFOV(DEGREES, WIDTH / HEIGHT, NEAR, FAR))
# Its own renderer samples the corners of pixels. This moves the samples to their centers.
projection[8:10] = 1 / WIDTH, 1 / HEIGHT
_, _, color, window_z, ids = pybullet.getCameraImage(
    WIDTH, HEIGHT, pybullet.computeViewMatrix(EYE, TARGET, UP), projection,
    renderer=pybullet.ER_TINY_RENDERER)
depth = FAR * NEAR / (FAR - (FAR - NEAR) * window_z)
if len(sys.argv) > 2:
    np.savez(sys.argv[2], color=color, depth=np.where(ids >= 0, depth, 0), ids=ids)
