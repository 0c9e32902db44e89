"""One scene, with one effect or one part of the material model at a time. They have no peer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import coppice
from coppice_scenes import Shot
from untuned import looking

Options = dict[str, Any]

OPTIONS: dict[str, Options] = {
    "none": {},
    "occlusion": {"ambient_occlusion": True},
    "ground": {"ground": True},
    "reflections": {"reflections": True},
    "bloom": {"bloom": 1},
    "sky": {"sky": coppice.Sky()},
    "haze": {"sky": coppice.Sky(haze_distance=100)},
    "fitted-exposure": {"exposure": "auto"},
}

FACTORS: dict[str, Options] = {
    "specular": {"specular": 0.5, "ior": 1.8},
    "clearcoat": {"clearcoat": 1},
    "sheen": {"sheen_color": (1, 1, 1), "sheen_roughness": 0.4},
    "iridescence": {"iridescence": 1},
    "anisotropy": {"anisotropy": 0.8},
    "diffuse-transmission": {"diffuse_transmission": 0.5},
    "transmission": {"transmission": 1, "thickness": 1},
    "dispersion": {"transmission": 1, "thickness": 1, "dispersion": 1},
}


def speckles(seed: int) -> coppice.Texture:
    coarse = np.random.default_rng(seed).integers(0, 256, (32, 32, 4), np.uint8)
    return coppice.Texture(coarse.repeat(16, 0).repeat(16, 1))


def material_for(name: str) -> coppice.PbrMaterial:
    material = coppice.PbrMaterial((0.8, 0.4, 0.2), roughness=0.5, **FACTORS.get(name, {}))
    if name == "cut-out":
        material.set_texture("base-color", speckles(1))
        material.alpha_mode = "mask"
    if name == "detail":
        material.set_texture("detail-weights", speckles(1))
        material.set_texture("detail1-color", speckles(2))
        material.set_texture("detail1-normal", speckles(3))
        material.set_texture("detail2-color", speckles(4))
        material.set_texture("detail2-normal", speckles(5))
    return material


def add_lamps(scene: coppice.Scene, name: str) -> None:
    if name == "point-shadow":
        bulb = scene.add(coppice.Transform((0, 3, 0))).add(coppice.PointLight())
        bulb.casts_shadows = True
    if name == "lamps":
        for place in np.random.default_rng(7).uniform((-6, 0.2, -4), (6, 0.6, 4), (1000, 3)):
            scene.add(coppice.Transform(place)).add(coppice.PointLight()).range = 0.6


def balls(name: str) -> Shot:
    """35 balls on a polished floor. The floor's material is always plain."""
    scene = coppice.Scene()
    floor = coppice.PbrMaterial((0.3, 0.3, 0.3), roughness=0.1)
    scene.add(coppice.Shape(coppice.plane_mesh((12, 8)), floor))
    ball = coppice.Shape(coppice.sphere_mesh(0.6), material_for(name))
    for row, column in np.ndindex(5, 7):
        scene.add(coppice.Transform(((column - 3) * 1.6, 0.6, (row - 2) * 1.5))).add(ball)
    add_lamps(scene, name)
    return Shot(scene, looking((0, 5, 8), (0, 0, 0.5)), options=OPTIONS.get(name, {}))


def clouds() -> Shot:
    options = {"sky": coppice.Sky(cloud_cover=0.5)}
    return Shot(coppice.Scene(), looking((0, 0, 0), (0, 0.45, -1)), options=options)


def island() -> Shot:
    """The example, which has a sky, detail layers and three of the effects."""
    graph = Path(__file__).parents[2] / "examples" / "graphs" / "island.xml"
    scene = coppice.Scene()
    scene.add(coppice.Procedure(graph).run({"horizon": 20000})["geometry"].to_nodes())
    return Shot(scene, [coppice.View.from_camera(scene.root.find_all(type=coppice.Camera)[0])])


EFFECTS: dict[str, Callable[[], Shot]] = {
    f"effect-{name}": partial(balls, name)
    for name in (*OPTIONS, *FACTORS, "cut-out", "detail", "point-shadow", "lamps")
} | {"effect-clouds": clouds, "effect-island": island}
