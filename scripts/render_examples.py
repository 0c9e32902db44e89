"""Renders the manual's pictures of the example graphs, with the package on PYTHONPATH.

usage: render_examples.py [FOLDER]
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

import coppice

ROOT = Path(__file__).resolve().parent.parent
Point = tuple[float, float, float]
Inputs = dict[str, Any]

STUDIO: dict[str, Any] = {"ambient_occlusion": True, "ground": True}


def scene_of(name: str, placings: Iterable[tuple[Point, Inputs]] = ()) -> coppice.Scene:
    procedure = coppice.Procedure(ROOT / "examples" / "graphs" / f"{name}.xml")
    scene = coppice.Scene()
    for place, inputs in list(placings) or [((0, 0, 0), {})]:
        scene.add(coppice.Transform(place)).add(procedure.run(inputs)["geometry"].to_nodes())
    return scene


def looking(eye: Point, target: Point, degrees: float = 30) -> coppice.View:
    return coppice.View(coppice.look_at(eye, target), field_of_view=np.radians(degrees))


def pictures() -> Iterable[tuple[str, coppice.Picture]]:
    size = (960, 540)
    for name in ("bricks", "plants", "rock"):
        yield name, coppice.render(scene_of(name), size=size, **STUDIO)

    trees = scene_of("tree", [((7 * kind, 0, 0), {"kind": kind}) for kind in range(3)])
    yield "tree", coppice.render(trees, looking((7, 7, 26), (7, 4.5, 0)), size=size, **STUDIO)
    for name in ("city", "fence", "terrain"):  # Each brings its own ground.
        scene = scene_of(name)
        view = coppice.View.framing(scene, size, direction=(-0.55, -0.6, -1), margin=0.05)
        yield name, coppice.render(scene, view, size=size, ambient_occlusion=True)

    centers = [(512.0 * x, 0.0, 512.0 * z) for x in range(-4, 5) for z in range(-7, 2)]
    world = scene_of("world_tile", [(center, {"center": center}) for center in centers])
    yield "world_tile", coppice.render(
        world, looking((-500, 200, 600), (-700, 70, -600), 35), size=size, ambient_occlusion=True,
        reflections=True, sky=coppice.Sky(cloud_cover=0.3, haze_distance=7000),
    )

    island = scene_of("island", [((0, 0, 0), {"horizon": 20000})])
    for name, camera in zip(("island", "beach"), island.root.find_all(type=coppice.Camera)):
        yield name, coppice.render(island, coppice.View.from_camera(camera), size=(1600, 900))


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "images"
    for stem, picture in pictures():
        picture.save(folder / f"{stem}.jpg")
