"""Writes a skinned figure that walks on the spot, as glTF: 4,800 triangles on ten joints."""

import base64
import json
from typing import Any

import numpy as np

import shapes
from shapes import Array

# Each limb hangs from its first joint, and bends at a second halfway down. Y is up.
# They are given as the first joint's place, the length, the radius and the swing in radians.
LIMBS = [((0, 1.65, 0), 0.7, 0.15, 0.05),
         ((-0.22, 1.45, 0), 0.6, 0.05, 0.6), ((0.22, 1.45, 0), 0.6, 0.05, -0.6),
         ((-0.1, 0.9, 0), 0.82, 0.08, -0.5), ((0.1, 0.9, 0), 0.82, 0.08, 0.5)]
Z_TO_DOWN = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
COMPONENT_TYPES = {"<f4": 5126, "<u2": 5123}

Json = dict[str, Any]


def add_accessor(gltf: Json, values: Array, kind: str, dtype: str = "<f4") -> int:
    """Each has a buffer of its own, so one index serves for it, its view and its buffer."""
    stored = values.astype(dtype).reshape(len(values), -1)
    index = len(gltf["accessors"])
    uri = "data:application/octet-stream;base64," + base64.b64encode(stored.tobytes()).decode()
    gltf["buffers"].append({"uri": uri, "byteLength": stored.nbytes})
    gltf["bufferViews"].append({"buffer": index, "byteLength": stored.nbytes})
    gltf["accessors"].append({
        "bufferView": index, "componentType": COMPONENT_TYPES[dtype], "count": len(stored),
        "type": kind, "min": stored.min(axis=0).tolist(), "max": stored.max(axis=0).tolist(),
    })
    return index


def add_mesh(gltf: Json) -> None:
    limbs, joints, weights = [], [], []
    for index, (top, length, radius, _) in enumerate(LIMBS):
        limb = shapes.capsule(radius, length, 20, 25)
        lower = np.clip(0.5 + limb.positions[:, 2] / 0.2, 0, 1)
        limbs.append(limb.placed(np.subtract(top, (0, length / 2, 0)), Z_TO_DOWN))
        joints.append(np.tile([2 * index, 2 * index + 1, 0, 0], (len(lower), 1)))
        weights.append(np.column_stack([1 - lower, lower, 0 * lower, 0 * lower]))
    mesh = shapes.joined(limbs)
    gltf["meshes"] = [{"primitives": [{
        "indices": add_accessor(gltf, mesh.triangles.ravel(), "SCALAR", "<u2"),
        "attributes": {
            "POSITION": add_accessor(gltf, mesh.positions, "VEC3"),
            "NORMAL": add_accessor(gltf, mesh.normals, "VEC3"),
            "JOINTS_0": add_accessor(gltf, np.vstack(joints), "VEC4", "<u2"),
            "WEIGHTS_0": add_accessor(gltf, np.vstack(weights), "VEC4"),
        },
    }]}]


def add_skeleton(gltf: Json) -> None:
    nodes: list[Json] = []
    inverse_binds = np.tile(np.eye(4), (2 * len(LIMBS), 1, 1))
    for index, (top, length, _, _) in enumerate(LIMBS):
        down = (0, -length / 2, 0)
        nodes += [{"translation": top, "children": [2 * index + 1]}, {"translation": down}]
        # glTF stores matrices by columns.
        inverse_binds[2 * index:2 * index + 2, 3, :3] = -np.array([top, np.add(top, down)])
    joints = list(range(len(nodes)))
    gltf["nodes"] = [*nodes, {"children": joints[::2]}, {"mesh": 0, "skin": 0}]
    gltf["scenes"] = [{"nodes": [len(joints), len(joints) + 1]}]
    gltf["skins"] = [{"joints": joints,
                      "inverseBindMatrices": add_accessor(gltf, inverse_binds, "MAT4")}]


def add_walk(gltf: Json) -> None:
    seconds = np.linspace(0, 1, 17)
    times = add_accessor(gltf, seconds, "SCALAR")
    samplers, channels = [], []
    for joint in range(2 * len(LIMBS)):
        half = LIMBS[joint // 2][3] * np.sin(2 * np.pi * seconds - joint % 2) / 2
        rotations = np.column_stack([np.sin(half), 0 * half, 0 * half, np.cos(half)])
        samplers.append({"input": times, "output": add_accessor(gltf, rotations, "VEC4")})
        channels.append({"sampler": joint, "target": {"node": joint, "path": "rotation"}})
    gltf["animations"] = [{"name": "walk", "samplers": samplers, "channels": channels}]


def walker_gltf() -> bytes:
    gltf: Json = {"asset": {"version": "2.0"}, "buffers": [], "bufferViews": [], "accessors": []}
    add_mesh(gltf)
    add_skeleton(gltf)
    add_walk(gltf)
    return json.dumps(gltf).encode()
