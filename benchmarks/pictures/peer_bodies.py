"""Gives a peer all the bodies of a stage, the arm's included."""

import pickle
import subprocess
from pathlib import Path

import numpy as np

from shapes import Mesh, normalized
from stages import Body, Stage
from timing import WARM_UP_STEPS


def bodies_of(stage: Stage, steps: int) -> list[Body]:
    if not stage.has_arm:
        return stage.bodies
    # Coppice's package is built for the system's Python and NumPy.
    script = Path(__file__).with_name("moving_arm.py")
    output = subprocess.check_output(["/usr/bin/python3", script, str(WARM_UP_STEPS + steps)])
    bodies = list(stage.bodies)
    for baked in pickle.loads(output):
        arrays = {name: np.array(values) for name, values in baked.items()}
        mesh = Mesh(arrays["positions"], arrays["triangles"], normalized(arrays["normals"]),
                    np.zeros((len(arrays["positions"]), 2)))
        bodies.append(Body(mesh, arrays["color"], np.zeros(3), poses=arrays["poses"]))
    return bodies
