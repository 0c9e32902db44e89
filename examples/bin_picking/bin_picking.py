"""Makes a bin-picking data set, as COCO and BOP. usage: bin_picking.py FOLDER FRAMES"""

import sys
from pathlib import Path

import numpy as np

import coppice

HERE = Path(__file__).resolve().parent
PARTS = {"gear": {"corners": 56, "teeth": 0.2, "radius": 0.03, "bore": 0.008, "thickness": 0.01},
         "nut": {"corners": 6, "radius": 0.02, "bore": 0.01, "thickness": 0.016},
         "spacer": {"radius": 0.015, "bore": 0.01, "thickness": 0.03}}
LENS = coppice.Intrinsics(fx=580, fy=580, cx=319.5, cy=239.5, size=(640, 480))


def build() -> coppice.Scene:
    scene = coppice.Scene(up_axis="z")
    arm = coppice.Robot(scene.add(coppice.load(HERE / "cell.urdf").root))
    arm.links["camera"].add(coppice.PerspectiveCamera(intrinsics=LENS))
    scene.add(coppice.DirectionalLight(casts_shadows=True))
    for class_id, (name, inputs) in enumerate(PARTS.items(), start=1):
        model = coppice.Procedure(HERE / "part.xml").run(inputs)["geometry"].to_nodes()
        for _ in range(12):
            part = scene.add(coppice.Transform(name=name))
            part.add(coppice.Shape(model.find_all(type=coppice.Shape)[0].mesh))
            part.class_id = class_id
    return scene


def randomize(scene: coppice.Scene, seed: int) -> coppice.Camera:
    rng = np.random.default_rng(seed)
    usual = np.array([0, 0.2, 1.45, 1.49, 0])  # The gripper looks down into the bin.
    coppice.Robot(scene.root).set_joint_values(rng.normal(usual, [0.05, 0.04, 0.04, 0.04, 0.4]))
    sun = scene.root.find_all(type=coppice.DirectionalLight)[0]
    sun.direction, sun.color = [*rng.uniform(-0.7, 0.7, 2), -1], rng.uniform(0.6, 1, 3)

    parts = [node for node in scene.root.find_all(type=coppice.Transform) if node.class_id]
    coppice.set_poses(parts, np.tile([0, 0, -1], (len(parts), 1)))  # Out of the way.
    for index in rng.permutation(len(parts)):
        part, shape = parts[index], parts[index].find_all(type=coppice.Shape)[0]
        shape.material = coppice.PbrMaterial(rng.uniform(0.15, 0.9, 3), metallic=rng.integers(2),
                                             roughness=rng.uniform(0.25, 0.7))
        part.set_yaw_pitch_roll(rng.uniform(0, 2 * np.pi), *rng.normal(0, 0.3, 2), up="z")
        # Drop it at three places until a vertex touches something, and keep the lowest.
        starts = rng.uniform([0.36, -0.13, 0.2], [0.54, 0.13, 0.2], (3, 3))
        vertices = shape.mesh.positions @ part.matrix[:3, :3].T + starts[:, None]
        drops = scene.cast_rays(vertices, (0, 0, -1), paths=False).distance.min(axis=1)
        part.translation = starts[drops.argmax()] - [0, 0, drops.max()]
    return scene.root.find_all(type=coppice.Camera)[0]


if __name__ == "__main__":
    coppice.batch.sweep_frames(build, randomize, int(sys.argv[2]), sys.argv[1],
                               format=["coco", "bop"], ambient_occlusion=True)
