"""Makes Coppice's scene, views and options from a stage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import coppice
from moving_arm import MovingArm, color_of
from shapes import Mesh
from stages import FIELD_OF_VIEW, LIGHT_DIRECTION, Body, Stage

OPTIONS: dict[str, dict[str, Any]] = {
    "full": {},
    "plain": {"samples": 1, "shadows": False},
    "depth": {"color": False},
}


@dataclass(frozen=True)
class Shot:
    scene: coppice.Scene
    views: list[coppice.View]
    size: tuple[int, int] = (1280, 720)
    options: dict[str, Any] = field(default_factory=dict)
    move: Callable[[int], None] | None = None  # Poses the scene for a step.


def mesh_of(mesh: Mesh, *, textured: bool = False) -> coppice.Mesh:
    return coppice.Mesh(mesh.positions, mesh.triangles, normals=mesh.normals,
                        uv0=mesh.uvs if textured else None, solid=True)


def material_of(color: Any, texture: coppice.Texture | None, setting: str) -> coppice.Material:
    if setting == "plain":
        return coppice.PhongMaterial(color, specular=(0.3, 0.3, 0.3), texture=texture)
    return coppice.PbrMaterial(color, roughness=0.5, texture=texture)


def node_of(body: Body, setting: str) -> coppice.Node:
    texture = None if body.texture is None else coppice.Texture(body.texture)
    node = coppice.Transform(body.position)
    node.add(coppice.Shape(mesh_of(body.mesh, textured=texture is not None),
                           material_of(body.color, texture, setting)))
    return node


def shot_of(stage: Stage, setting: str) -> Shot:
    scene = coppice.Scene(up_axis="z")
    for body in stage.bodies:
        scene.add(node_of(body, setting))
    if setting == "plain":
        scene.add(coppice.DirectionalLight(LIGHT_DIRECTION)).ambient_intensity = 0.3
    arm = MovingArm() if stage.has_arm else None
    if arm:
        for shape in scene.add(arm.root).find_all(type=coppice.Shape):
            shape.material = material_of(color_of(shape), None, setting)
    views = [coppice.View(pose, field_of_view=FIELD_OF_VIEW) for pose in stage.cameras]
    return Shot(scene, views, stage.size, OPTIONS[setting], arm.move if arm else None)
