"""The scenes that Coppice and its peers all draw, as NumPy arrays. Z is up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

import shapes
from shapes import Array, Mesh

FIELD_OF_VIEW = np.radians(45)  # Vertical.
LIGHT_DIRECTION = shapes.normalized(np.array([-0.3, 0.5, -0.8]))
SETTINGS = ("full", "plain", "depth")


@dataclass(frozen=True)
class Body:
    mesh: Mesh
    color: Array  # Linear RGB.
    position: Array
    texture: Array | None = None  # sRGB bytes.
    poses: Array | None = None  # If it moves: a rigid 4×4 matrix for each step.


@dataclass(frozen=True)
class Stage:
    bodies: list[Body]
    cameras: list[Array]  # 4×4 poses that look along −Z.
    size: tuple[int, int]
    radius: float  # Of a sphere about the origin that holds everything.
    has_arm: bool = False  # The arm comes from its URDF, and is not among the bodies.


def look_at(eye: ArrayLike, target: ArrayLike) -> Array:
    back = shapes.normalized(np.subtract(eye, target))
    right = shapes.normalized(np.cross([0, 0, 1], back))
    pose = np.eye(4)
    pose[:3] = np.column_stack([right, np.cross(back, right), back, eye])
    return pose


def checkers(side: int, squares: int, random: np.random.Generator) -> Array:
    row, column = np.indices((side, side)) * squares // side
    shade = np.where((row + column) % 2, 220, 120)[..., None]
    pixels: Array = shade + random.integers(-20, 20, (side, side, 3))
    return pixels.astype(np.uint8)


def floor_and_props() -> list[Body]:
    random = np.random.default_rng(1)
    bodies = [Body(shapes.square(4), np.full(3, 0.8), np.zeros(3), checkers(512, 16, random))]
    for index in range(30):
        half = random.uniform(0.06, 0.12)
        mesh = (shapes.box(2 * half), shapes.capsule(half, 0, 32, 16),
                shapes.cylinder(0.7 * half, 2 * half, 32))[index % 3]
        # A sunflower's spiral keeps them apart.
        angle, distance = 2.4 * index, 0.25 * np.sqrt(index + 4)
        position = np.array([distance * np.cos(angle), distance * np.sin(angle), half])
        texture = checkers(256, 8, random) if index % 2 else None
        bodies.append(Body(mesh, random.uniform(0.1, 0.9, 3), position, texture))
    return bodies


def camera_on_ring(angle: float) -> Array:
    return look_at((1.9 * np.cos(angle), 1.9 * np.sin(angle), 1.4), (0, 0, 0.35))


def arm() -> Stage:
    return Stage(floor_and_props(), [camera_on_ring(-0.9)], (640, 480), 2.9, has_arm=True)


def cameras() -> Stage:
    ring = [camera_on_ring(2 * np.pi * (index + 0.3) / 64) for index in range(64)]
    return Stage(floor_and_props(), ring, (128, 128), 2.9, has_arm=True)


def dense() -> Stage:
    angles = np.linspace(0, 2 * np.pi, 1000, endpoint=False)
    mesh = shapes.torus(1, 0.4 + 0.02 * np.outer(np.sin(16 * angles), np.sin(40 * angles)))
    body = Body(mesh, np.array([0.8, 0.45, 0.2]), np.zeros(3))
    return Stage([body], [look_at((0.3, -2.4, 2.0), (0, -0.2, 0))], (1280, 720), 1.5)


def distinct() -> Stage:
    random = np.random.default_rng(2)
    bodies = []
    for row, column in np.ndindex(40, 50):
        mesh = shapes.torus(0.045, random.uniform(0.018, 0.03, (6, 10)))
        position = np.array([(column - 24.5) * 0.12, (row - 19.5) * 0.1, random.uniform(0, 0.2)])
        bodies.append(Body(mesh.placed((0, 0, 0), shapes.random_rotation(random)),
                           random.uniform(0.1, 0.9, 3), position))
    return Stage(bodies, [look_at((0, -2.7, 4.6), (0, -0.3, 0))], (1280, 720), 3.7)


STAGES: dict[str, Callable[[], Stage]] = {
    "arm": arm, "cameras": cameras, "dense": dense, "distinct": distinct,
}
WORKLOADS = [f"{stage}-{setting}" for stage in STAGES for setting in SETTINGS]


def stage_and_setting(workload: str) -> tuple[Stage, str]:
    stage, setting = workload.split("-")
    return STAGES[stage](), setting
