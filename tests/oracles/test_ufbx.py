"""Compares the poses of generated FBX files with ufbx's, as read and after a save to GLB."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fbx_files import FORMS, Scene, array, curve, properties

SECONDS = 4
TIMES = (0.13, 1.27, 2.19, 3.71)
TETRAHEDRON = [(0, 1, 2), (0, 3, 1), (1, 3, 2), (2, 3, 0)]
CONSTANT, STEP_NEXT, LINEAR, STATED, WEIGHTED, TCB = 0x2, 0x102, 0x4, 0x408, 0x3000408, 0x208
AUTOMATIC = (0x108, 0x1108, 0x2108, 0x4108, 0x6108)


def ufbx_points(file):
    command = [sys.executable, Path(__file__).with_name("ufbx_points.py"), file, *map(str, TIMES)]
    return np.array(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def coppice_points(file, *options):
    stl = file.with_suffix(".stl")
    subprocess.run(["coppice", "convert", file, stl, *options], check=True, capture_output=True)
    facet = [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")]
    return np.unique(np.frombuffer(stl.read_bytes()[84:], facet)["corners"].reshape(-1, 3), axis=0)


def assert_same_points(got, expected, note):
    distances = np.linalg.norm(got[:, None] - expected[None], axis=2)
    assert max(distances.min(0).max(), distances.min(1).max()) < 5e-3, note


def check(scene, folder, form):
    file, saved = folder / "scene.fbx", folder / "saved.glb"
    file.write_bytes(scene.bytes(form))
    subprocess.run(["coppice", "convert", file, saved], check=True, capture_output=True)
    rest, *posed = ufbx_points(file)
    assert_same_points(coppice_points(file), rest, "at rest")
    for time, expected, read in zip(TIMES, posed, itertools.cycle((file, saved))):
        assert_same_points(coppice_points(read, f"--time={time}"), expected, (read.name, time))


def add_body(scene, random, parent=0, **values):
    model = scene.model(parent, {"InheritType": 1, **values})
    return model, scene.mesh(model, random.uniform(-1, 1, (4, 3)), TETRAHEDRON)


def random_pose(random):
    return {"Lcl Translation": random.uniform(-1, 1, 3), "Lcl Rotation": random.uniform(-80, 80, 3),
            "Lcl Scaling": random.uniform(0.5, 1.5, 3)}


def animate_pose(scene, random, layer, model):
    first, last = random_pose(random), random_pose(random)
    for name in first:
        # Where a layer lacks a model's translation, ufbx 0.0.5 may take the next model's.
        if name == "Lcl Translation" or random.random() < 0.7:
            scene.animate(layer, model, name,
                          [curve([0, SECONDS], ends) for ends in zip(first[name], last[name])])


def shaped_curve(random, kinds, **extrapolations):
    times = np.cumsum(random.integers(2, 6, 5)) / 12 + 0.5
    flags = random.choice(kinds, 5)
    data = np.zeros((5, 4), "f4")
    for row, flag in zip(data, flags):
        row[:3] = random.uniform(-0.8, 0.8, 3) * (150 if flag in AUTOMATIC else 1)
        if flag != TCB:
            row.view("u4")[2] = random.integers(1000, 5000, 2) @ [1, 1 << 16]
    # Equal neighbours come up too.
    return curve(times, random.integers(-2, 3, 5) / 2, flags, data, **extrapolations)


@pytest.fixture(params=FORMS)
def form(request):
    return request.param


@pytest.fixture
def random(form):
    return np.random.default_rng(FORMS.index(form))


def test_pivots_and_every_chain_of_scale_inheritance(tmp_path, form, random):
    scene = Scene()
    layer = scene.layer(scene.stack(SECONDS))
    for chain in itertools.product(range(3), repeat=3):
        parent = 0
        for inheritance in (1, *chain):
            values = random_pose(random)
            if random.random() < 0.3:
                values["Lcl Scaling"][:] = values["Lcl Scaling"][0]
            for name in ("RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot",
                         "GeometricTranslation"):
                values[name] = random.uniform(-0.3, 0.3, 3)
            for name in ("PreRotation", "PostRotation", "GeometricRotation"):
                values[name] = random.uniform(-90, 90, 3)
            parent, _ = add_body(scene, random, parent, InheritType=inheritance, RotationActive=1,
                                 RotationOrder=random.integers(6), **values)
            if random.random() < 0.5:
                animate_pose(scene, random, layer, parent)
    check(scene, tmp_path, form)


def test_keys_tangents_and_extrapolation(tmp_path, form, random):
    scene = Scene()
    layer = scene.layer(scene.stack(SECONDS))
    every_kind = [CONSTANT, STEP_NEXT, LINEAR, STATED, WEIGHTED, TCB, *AUTOMATIC]
    for kinds in [*([kind] for kind in every_kind), *[every_kind] * 5]:
        for mode, count in [("C", -1), ("K", -1), ("R", -1), ("A", -1), ("M", -1), ("A", 1)]:
            curves = [shaped_curve(random, kinds, Pre=(mode, count), Post=(mode, count))
                      for _ in range(3)]
            scene.animate(layer, add_body(scene, random)[0], "Lcl Translation", curves)
    check(scene, tmp_path, form)


def test_layers(tmp_path, form, random):
    scene = Scene()
    stack = scene.stack(SECONDS)
    layers = [scene.layer(stack)]
    for mode, accumulation in itertools.product((1, 0, 2), range(2)):
        layers.append(scene.layer(stack, BlendMode=mode, Weight=random.uniform(20, 80),
                                  RotationAccumulationMode=accumulation,
                                  ScaleAccumulationMode=accumulation))
    for layer in layers[3::2]:
        scene.animate(layer, layer, "Weight", [curve([0, SECONDS], [10, 90])])
    for order in list(range(6)) * 5:
        model, _ = add_body(scene, random, RotationActive=1, RotationOrder=order,
                            **random_pose(random))
        for layer in layers:
            if random.random() < 0.5:
                animate_pose(scene, random, layer, model)
    check(scene, tmp_path, form)


def test_skins_and_in_between_shapes(tmp_path, form, random):
    scene = Scene()
    layer = scene.layer(scene.stack(SECONDS))
    for percents in ([100], [60], [30, 100], [100, 20, 70], [-50, 40, 100]):
        _, mesh = add_body(scene, random, GeometricScaling=[1.0, 2.0, 0.5], **random_pose(random))
        skin, joint = scene.add("Deformer", "Skin", mesh), 0
        for inheritance in (1, 2, 0):
            joint = scene.model(joint, {"InheritType": inheritance, **random_pose(random)})
            animate_pose(scene, random, layer, joint)
            bind = np.eye(4)
            bind[:, :3] += random.uniform(-0.3, 0.3, (4, 3))
            scene.connect(joint, scene.add(
                "Deformer", "Cluster", skin, array("Indexes", random.permutation(3)[:2], "i4"),
                array("Weights", random.uniform(0.1, 1, 2), "f8"), array("Transform", bind, "f8"),
                array("TransformLink", np.eye(4), "f8")))
        channel = scene.add("Deformer", "BlendShapeChannel",
                            scene.add("Deformer", "BlendShape", mesh),
                            properties({"DeformPercent": 45.0}),
                            array("FullWeights", percents, "f8"))
        for _ in percents:
            scene.add("Geometry", "Shape", channel,
                      array("Indexes", random.permutation(4)[:3], "i4"),
                      array("Vertices", random.uniform(-1, 1, 9), "f8"))
        scene.animate(layer, channel, "DeformPercent", [curve([0, SECONDS], [-70, 130])])
    check(scene, tmp_path, form)
