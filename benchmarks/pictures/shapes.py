"""Triangle meshes as NumPy arrays. Z is up, and faces wind counterclockwise."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Mesh:
    positions: Array
    triangles: Array
    normals: Array
    uvs: Array

    def placed(self, translation: ArrayLike, rotation: ArrayLike = np.eye(3)) -> "Mesh":
        turn = np.transpose(rotation)
        return replace(self, positions=self.positions @ turn + np.asarray(translation),
                       normals=self.normals @ turn)


def normalized(vectors: Array) -> Array:
    unit: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


def random_rotation(random: np.random.Generator) -> Array:
    x = normalized(random.normal(size=3))
    y = normalized(np.cross(x, random.normal(size=3)))
    return np.column_stack([x, y, np.cross(x, y)])


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(np.vstack([mesh.positions for mesh in meshes]),
                np.vstack([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
                np.vstack([mesh.normals for mesh in meshes]),
                np.vstack([mesh.uvs for mesh in meshes]))


def grid(positions: Array, normals: Array) -> Mesh:
    """The surface through (rows, columns, 3) points, less the empty triangles at its poles."""
    rows, columns, _ = positions.shape
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + [0, 1, columns + 1, 0, columns + 1, columns]).reshape(-1, 3)
    points = positions.reshape(-1, 3)
    a, b, c = points[triangles.T]
    has_area = np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-14
    uvs = np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)), axis=-1)
    return Mesh(points, triangles[has_area], normals.reshape(-1, 3), uvs.reshape(-1, 2))


def lathe(radii: Array, heights: Array, slopes: Array, segments: int) -> Mesh:
    """A rising profile, turned about Z. `slopes` are the angles of its normals above level."""
    angles = np.linspace(0, 2 * np.pi, segments + 1)

    def turned(outward: Array, upward: Array) -> Array:
        return np.stack([np.outer(outward, np.cos(angles)), np.outer(outward, np.sin(angles)),
                         np.outer(upward, np.ones_like(angles))], axis=-1)

    return grid(turned(radii, heights), turned(np.cos(slopes), np.sin(slopes)))


def square(side: float) -> Mesh:
    x, y = np.meshgrid([-side / 2, side / 2], [-side / 2, side / 2])
    return grid(np.stack([x, y, np.zeros_like(x)], axis=-1), np.tile([0.0, 0, 1], (2, 2, 1)))


def box(side: float) -> Mesh:
    turns = [np.roll(np.eye(3), axis, axis=0) * [1, sign, sign]
             for axis in range(3) for sign in (1, -1)]
    return joined([square(side).placed(turn[:, 2] * side / 2, turn) for turn in turns])


def cylinder(radius: float, height: float, segments: int) -> Mesh:
    return lathe(np.array([0, 1, 1, 1, 1, 0]) * radius, np.repeat([-height / 2, height / 2], 3),
                 np.repeat([-np.pi / 2, 0, np.pi / 2], 2), segments)


def capsule(radius: float, length: float, segments: int, rings: int) -> Mesh:
    """A sphere drawn out by `length`, with its rings spread evenly along its profile."""
    cap = radius * np.pi / 2
    along = np.linspace(-1, 1, rings + 1) * (length / 2 + cap)
    straight = np.clip(along, -length / 2, length / 2)
    slopes = (along - straight) / radius
    return lathe(radius * np.cos(slopes), straight + radius * np.sin(slopes), slopes, segments)


def torus(radius: float, tube_radii: Array) -> Mesh:
    """A ring about Z. Its tube has a radius for each vertex: rows go around the tube."""
    rows, columns = tube_radii.shape
    around, across = np.meshgrid(np.linspace(0, 2 * np.pi, columns, endpoint=False),
                                 np.linspace(0, 2 * np.pi, rows, endpoint=False))
    outward = radius + tube_radii * np.cos(across)
    points = np.stack([outward * np.cos(around), outward * np.sin(around),
                       tube_radii * np.sin(across)], axis=-1)
    tangents = [np.roll(points, -1, axis) - np.roll(points, 1, axis) for axis in (1, 0)]
    normals = normalized(np.cross(tangents[0], tangents[1]))
    seams = ((0, 1), (0, 1), (0, 0))
    return grid(np.pad(points, seams, "wrap"), np.pad(normals, seams, "wrap"))
