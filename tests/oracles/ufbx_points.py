"""usage: ufbx_points.py FILE TIME...

Prints where ufbx puts a file's vertices at rest, and at each time. It is a program of its own
because the package crashes as it frees its objects.
"""

import gc
import json
import os
import sys

import numpy as np
import ufbx


def points_of(scene):
    points = []
    for node in scene.nodes:
        if node.mesh is None:
            continue
        local = np.array([tuple(point) for point in node.mesh.skinned_position.values])
        matrix = np.array(node.geometry_to_world) if node.mesh.skinned_is_local else np.eye(4, 3)
        points += (local @ matrix[:3] + matrix[3]).tolist()
    return points


if __name__ == "__main__":
    gc.disable()
    rest = ufbx.load_file(sys.argv[1], evaluate_skinning=True)
    posed = [ufbx.evaluate_scene(rest, rest.anim, float(time), evaluate_skinning=True)
             for time in sys.argv[2:]]
    print(json.dumps([points_of(scene) for scene in (rest, *posed)]), flush=True)
    os._exit(0)
