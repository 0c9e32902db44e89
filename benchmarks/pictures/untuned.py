"""Scenes that the rasterizer was not designed on. Their peer is Coppice's own OpenGL back end."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

import coppice
from coppice_scenes import Shot
from stages import FIELD_OF_VIEW
from walker import walker_gltf


def looking(eye: ArrayLike, target: ArrayLike, angle: float = FIELD_OF_VIEW) -> list[coppice.View]:
    return [coppice.View(coppice.look_at(eye, target), field_of_view=angle)]


def scene_with_ground(side: float) -> coppice.Scene:
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((side, side)), coppice.PbrMaterial((0.4, 0.4, 0.4))))
    return scene


def island() -> Shot:
    """The island of release 1.0: many small instances, on plain materials."""
    scene = coppice.Scene()
    graph = Path(__file__).resolve().parents[1] / "graphs/island/island.xml"
    scene.add(coppice.ProceduralGroup(graph, {"horizon": 20000}))
    return Shot(scene, looking((135, 82, 350), (-2, 29, 0), np.radians(32)),
                options={"background": (0.3, 0.58, 0.92)})


def crowd() -> Shot:
    random = np.random.default_rng(3)
    scene = scene_with_ground(40)
    walker = coppice.load_from_memory(walker_gltf(), "walker.gltf").root
    animators = []
    for row, column in np.ndindex(10, 20):
        place = scene.add(coppice.Transform(((column - 9.5) * 0.9, 0, (row - 4.5) * 1.2)))
        place.set_rotation(random.uniform(0, 2 * np.pi), "y")
        figure = place.add(walker.clone())
        for shape in figure.find_all(type=coppice.Shape):
            shape.material = coppice.PbrMaterial(random.uniform(0.1, 0.9, 3))
        animator = figure.animator
        assert animator is not None
        animator.play("walk", loop=True)
        animator.seek(random.uniform())
        animators.append(animator)

    def move(_step: int) -> None:
        for animator in animators:
            animator.advance(1 / 30)

    return Shot(scene, looking((0, 7, 13), (0, 0, 1)), move=move)


def points() -> Shot:
    """A scan of rolling ground, in no order."""
    random = np.random.default_rng(4)
    x, z = random.uniform(-10, 10, (2, 2_000_000))
    y = np.sin(x) * np.cos(0.7 * z) + random.normal(0, 0.03, len(x))
    colors = np.clip(np.column_stack([0.5 + 0.4 * y, 0.5 + 0.04 * x, 0.5 - 0.4 * y]), 0, 1)
    scene = coppice.Scene()
    scene.add(coppice.PointSet(np.column_stack([x, y, z]), colors, point_size=2))
    return Shot(scene, looking((0, 11, 15), (0, 0, 2)))


def glass() -> Shot:
    random = np.random.default_rng(5)
    scene = scene_with_ground(30)
    meshes = [coppice.box_mesh(), coppice.sphere_mesh(0.6), coppice.torus_mesh(0.6, 0.2)]
    for index in range(300):
        place = scene.add(coppice.Transform(random.uniform((-6, 0.5, -3), (6, 3.5, 3))))
        place.set_rotation(random.uniform(0, np.pi), random.normal(size=3))
        color = random.uniform((0.1, 0.1, 0.1, 0.2), (0.9, 0.9, 0.9, 0.6))
        place.add(coppice.Shape(meshes[index % 3], coppice.PbrMaterial(color, roughness=0.2)))
    return Shot(scene, looking((0, 6, 11), (0, 1.5, 0)))


def labels() -> Shot:
    random = np.random.default_rng(6)
    scene = scene_with_ground(80)
    marker = coppice.Shape(coppice.box_mesh((0.3, 0.3, 0.3)), coppice.PbrMaterial((0.2, 0.3, 0.7)))
    for index, (row, column) in enumerate(np.ndindex(40, 25)):
        place = scene.add(coppice.Transform(((column - 12) * 1.8, 0.15, (row - 19.5) * 0.8)))
        place.add(marker)
        text = coppice.Text(f"Crate {index}", size=12, color=random.uniform(0, 0.1, 3))
        place.add(coppice.Transform((0, 0.6, 0))).add(text)
    return Shot(scene, looking((0, 36, 22), (0, 0, 2)))


UNTUNED: dict[str, Callable[[], Shot]] = {
    "island": island, "crowd": crowd, "points": points, "glass": glass, "labels": labels,
}
