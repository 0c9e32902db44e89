"""Renders heaps of things from many cameras, with depth, a mask for each thing, and its box.

usage: make_data_set.py FOLDER [SCENES [VIEWS]]
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np

import coppice
from coppice import batch

LENS = coppice.Intrinsics(fx=300, fy=300, cx=159.5, cy=119.5, size=(320, 240))
THINGS = 6


def build_scene(random: np.random.Generator) -> coppice.Scene:
    """Thing number n has the id n. The floor's is above any of them."""
    rocks = coppice.Procedure(coppice.example_graph("rock"))
    meshes = {"box": coppice.box_mesh(), "ball": coppice.sphere_mesh(0.5),
              "can": coppice.cylinder_mesh(0.35, 1)}
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((40, 40)), coppice.PbrMaterial((0.4, 0.38, 0.35))))
    for number in range(1, THINGS + 1):
        kind = ["rock", *meshes][number % 4]
        angle = math.tau * (number + random.uniform(-0.1, 0.1)) / THINGS
        thing = scene.add(coppice.Transform(name=kind))
        thing.fixed_id = number
        thing.set_rotation(random.uniform(0, math.tau), "y")
        if kind == "rock":
            rock = rocks.run({"seed": random.integers(1000), "size": 1.2})["geometry"]
            thing.add(rock.to_nodes())
        else:
            thing.add(coppice.Shape(meshes[kind], coppice.PbrMaterial(random.uniform(0, 0.8, 3))))
        lift = 0 if kind == "rock" else 0.5
        thing.translation = (1.6 * math.cos(angle), lift, 1.6 * math.sin(angle))
    return scene


def random_view(random: np.random.Generator) -> coppice.View:
    angle = random.uniform(0, math.tau)
    eye = (6 * math.cos(angle), random.uniform(2.5, 5), 6 * math.sin(angle))
    return coppice.View(coppice.look_at(eye, (0, 0.3, 0)), intrinsics=LENS)


def annotate(scene: coppice.Scene, folder: Path, item: dict[str, Any]) -> list[dict[str, Any]]:
    ids = np.load(folder / item["files"]["ids"])
    found = []
    for thing in scene.root.children:
        mask = ids == thing.fixed_id
        if thing.fixed_id == 0 or not mask.any():
            continue
        file = folder / f"{item['name']}.mask{thing.fixed_id}.png"
        coppice.write_image(file, mask)
        rows, columns = np.nonzero(mask)
        found.append({
            "scene": folder.name, "view": item["name"], "kind": thing.name, "mask": file.name,
            "box": [int(edge) for edge in (columns.min(), rows.min(), columns.max(), rows.max())],
            "world_from_thing": thing.world_transform().tolist(),
        })
    return found


def main(root: Path, scenes: int = 10, views: int = 20) -> None:
    annotations = []
    for seed in range(scenes):
        random = np.random.default_rng(seed)
        scene = build_scene(random)
        cameras = [random_view(random) for _ in range(views)]
        folder = root / f"scene{seed}"
        for item in batch.sweep_cameras(scene, cameras, folder, depth=True, ids=True):
            annotations += annotate(scene, folder, item)
    (root / "annotations.json").write_text(json.dumps(annotations, indent=1))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
