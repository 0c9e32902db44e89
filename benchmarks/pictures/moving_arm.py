"""Loads the arm into Coppice and moves it.

As a program, it takes a number of steps, and pickles the arm's meshes and their poses at each step
to standard output. So the peers get the same triangles from any URDF, whatever formats they read.
"""

import pickle
import sys

import numpy as np

import coppice
from arm_files import arm_urdf


class MovingArm:
    def __init__(self) -> None:
        self.root = coppice.load(arm_urdf(), up_axis="z").root
        self.robot = coppice.Robot(self.root)
        revolute = [(name, joint.lower, joint.upper) for name, joint in self.robot.joints.items()
                    if joint.kind == "revolute"]
        self.names = [name for name, _, _ in revolute]
        self.lower, self.upper = np.reshape([limits for _, *limits in revolute], (-1, 2)).T

    def move(self, step: int) -> None:
        """Swings each revolute joint through the middle of its range."""
        shares = 0.5 + 0.15 * np.sin(0.1 * step + np.arange(len(self.names)))
        values = self.lower + shares * (self.upper - self.lower)
        self.robot.set_joints(dict(zip(self.names, values.tolist())))


def color_of(shape: coppice.Shape) -> list[float]:
    if isinstance(shape.material, coppice.PbrMaterial):
        return [float(value) for value in shape.material.color[:3]]
    if isinstance(shape.material, coppice.PhongMaterial):
        return [float(value) for value in shape.material.diffuse[:3]]
    return [0.6, 0.6, 0.6]


def bake(steps: int) -> list[dict[str, object]]:
    """Lists, since the peers' NumPy may not unpickle this one's arrays."""
    arm = MovingArm()
    placed = [(shape, path) for shape in dict.fromkeys(arm.root.find_all(type=coppice.Shape))
              for path in shape.paths()
              if all(node.visible and node.enabled for node in path.nodes)]
    matrices = []
    for step in range(steps):
        arm.move(step)
        matrices.append([path.world_transform() for _, path in placed])

    baked: list[dict[str, object]] = []
    for (shape, _), motion in zip(placed, np.swapaxes(matrices, 0, 1)):
        # Any scale goes into the vertices, which leaves a rigid motion from the first step on.
        first = motion[0]
        mesh = shape.mesh if shape.mesh.normals is not None else shape.mesh.with_normals(0)
        baked.append({
            "positions": (mesh.positions @ first[:3, :3].T + first[:3, 3]).tolist(),
            "triangles": mesh.triangles.tolist(),
            "normals": (np.asarray(mesh.normals) @ np.linalg.inv(first[:3, :3])).tolist(),
            "color": color_of(shape),
            "poses": (motion @ np.linalg.inv(first)).tolist(),
        })
    return baked


if __name__ == "__main__":
    pickle.dump(bake(int(sys.argv[1])), sys.stdout.buffer)
