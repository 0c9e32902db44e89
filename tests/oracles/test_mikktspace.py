"""A primitive with a normal map and no tangents must get those of the reference MikkTSpace."""

import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from converted import Converted


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def grid(steps):
    """UVs from 0 to 1, and triangles that join them."""
    uvs = np.indices((steps + 1, steps + 1)).reshape(2, -1).T / steps
    first = np.arange(len(uvs)).reshape(steps + 1, -1)[:-1, :-1].reshape(-1, 1)
    return uvs, (first + [0, 1, steps + 1, 1, steps + 2, steps + 1]).reshape(-1, 3)


def jitter(values, amount):
    return values + np.random.default_rng(values.size).uniform(-amount, amount, values.shape)


def hills():
    uvs, triangles = grid(12)
    x, z = jitter(uvs, 0.02).T
    normals = np.c_[-1.8 * np.cos(9 * x), np.ones_like(x), 1.4 * np.sin(7 * z)]
    return np.c_[x, 0.2 * (np.sin(9 * x) + np.cos(7 * z)), z], unit(normals), uvs, triangles


def sphere():
    """With a seam, and degenerate triangles at its poles."""
    uvs, triangles = grid(10)
    around, down = 2 * np.pi * (uvs[:, 0] % 1), np.pi * uvs[:, 1]
    points = np.c_[np.sin(around) * np.sin(down), np.cos(down), np.cos(around) * np.sin(down)]
    return points.round(6) + 0, points.round(6) + 0, uvs, triangles


def unindexed():
    positions, normals, uvs, triangles = hills()
    corners = triangles.ravel()
    in_order = np.arange(len(corners)).reshape(-1, 3)
    return positions[corners], normals[corners], uvs[corners], in_order


def flat():
    positions, _, uvs, triangles = unindexed()
    a, b, c = positions[triangles.T]
    return positions, unit(np.cross(b - a, c - a)).repeat(3, axis=0), uvs, triangles


def mirrored():
    positions, normals, uvs, triangles = hills()
    return positions, normals, np.abs(uvs - 0.5), triangles


def crumpled_uvs():
    """The handedness changes many times around most vertices."""
    positions, normals, uvs, triangles = hills()
    return positions, normals, jitter(uvs, 1), triangles


def uvs_without_area():
    positions, normals, uvs, triangles = mirrored()
    uvs[20::7] = uvs[19:-1:7]
    return positions, normals, uvs, triangles


def degenerate_triangles():
    positions, normals, uvs, triangles = hills()
    positions[20::7] = positions[19:-1:7]
    return positions, normals, uvs, np.r_[triangles[::5, [0, 1, 1]], triangles]


def touching_at_vertices():
    positions, normals, uvs, triangles = hills()
    return positions, normals, uvs, triangles[::2]


def inside_out():
    positions, normals, uvs, triangles = hills()
    return positions, -normals, uvs, triangles


def three_faces_at_an_edge():
    positions, normals, uvs, triangles = hills()
    fins = np.c_[triangles[30:200:9, :2], np.arange(19)]
    return positions, normals, jitter(uvs, 0.01), np.r_[triangles, fins]


def reference_tangents(positions, normals, uvs):
    arrays = {"positions": positions, "normals": normals, "uvs": uvs}
    given = json.dumps({name: values.ravel().tolist() for name, values in arrays.items()})
    script = Path(__file__).with_name("mikktspace.cjs")
    printed = subprocess.check_output(["node", script], input=given, text=True)
    # MikkTSpace counts v from the bottom of the image, and glTF from the top.
    return np.reshape(json.loads(printed), (-1, 4)) * [1, 1, 1, -1]


@pytest.mark.parametrize("make", [
    hills, sphere, unindexed, flat, mirrored, crumpled_uvs, uvs_without_area, degenerate_triangles,
    touching_at_vertices, inside_out, three_faces_at_an_edge,
])
def test_tangents(tmp_path, make):
    *attributes, triangles = mesh = make()
    positions, normals, uvs = (values.astype("f4")[triangles.ravel()] for values in attributes)
    png = io.BytesIO()
    Image.new("RGB", (1, 1), (128, 128, 255)).save(png, "PNG")
    converted = Converted(tmp_path, mesh, png.getvalue())
    np.testing.assert_array_equal(converted.at_corners("POSITION"), positions)
    np.testing.assert_array_equal(converted.at_corners("TEXCOORD_0"), uvs)
    ours, theirs = converted.at_corners("TANGENT"), reference_tangents(positions, normals, uvs)

    # A triangle with two corners at one place is never seen. And where MikkTSpace finds no tangent
    # it leaves +X, while glTF needs one across the normal.
    a, b, c = positions.reshape(-1, 3, 3).swapaxes(0, 1)
    is_seen = ((a != b).any(1) & (b != c).any(1) & (c != a).any(1)).repeat(3)
    is_left = (theirs[:, :3] == [1, 0, 0]).all(1) & (normals[:, 0] != 0)
    compared = is_seen & ~is_left
    assert compared.mean() > 0.7
    np.testing.assert_allclose(ours[compared], theirs[compared], rtol=0, atol=1e-4)
    np.testing.assert_allclose((ours[:, :3] * normals).sum(1), 0, atol=1e-5)
