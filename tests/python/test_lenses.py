"""Calibrated lenses, as Python takes and stores them."""

import json
import pickle

import numpy as np
import pytest

import coppice
import coppice.batch
from coppice import Intrinsics, View

SIZE = (80, 60)
TERMS = [-0.2, 0.05, 0.001, 0.002, 0.0]
BARREL = Intrinsics(60, 61, 39, 30, SIZE, distortion=TERMS)
FISHEYE = Intrinsics(12, 12, 39.5, 29.5, SIZE, model="fisheye")


def test_it_takes_what_opencv_returns():
    for terms in np.array([TERMS]), np.array([TERMS]).T, tuple(TERMS[:4]), TERMS + [0] * 9:
        assert Intrinsics.from_matrix(BARREL.matrix, SIZE, terms) == BARREL
    assert (BARREL.distortion.tolist(), BARREL.model) == (TERMS, "pinhole")
    assert Intrinsics(1, 2, 3, 4, SIZE, np.zeros((1, 5))) == Intrinsics(1, 2, 3, 4, SIZE, [])
    assert View(intrinsics=BARREL).intrinsics_at((160, 120)).distortion.tolist() == TERMS


def test_a_lens_without_distortion_is_stored_as_its_five_values():
    plain = Intrinsics(1, 2, 3, 4, (5, 6))
    assert repr(plain) == "Intrinsics(1.0, 2.0, 3.0, 4.0, (5, 6))"
    assert plain.__reduce__() == (Intrinsics, (1, 2, 3, 4, (5, 6)))


@pytest.mark.parametrize("lens", [BARREL, FISHEYE, Intrinsics.panorama(SIZE)])
def test_a_lens_survives_pickling_and_saving(lens):
    assert pickle.loads(pickle.dumps(View(intrinsics=lens))).intrinsics == lens
    scene = coppice.Scene()
    scene.add(coppice.PerspectiveCamera(intrinsics=lens))
    coppice.save(scene, "camera.gltf")
    [camera] = coppice.load("camera.gltf").root.find_all(type=coppice.Camera)
    assert View.from_camera(camera).intrinsics == lens
    with open("camera.gltf", encoding="utf-8") as file:
        assert 0.8 < json.load(file)["cameras"][0]["perspective"]["yfov"] < 2.5


def test_opencv_poses():
    view = View(coppice.look_at((1, 2, 3), (0, 0, 0)), intrinsics=BARREL)
    assert View.from_opencv(view.opencv_pose, intrinsics=BARREL) == view
    extrinsics = np.linalg.inv(view.opencv_pose)
    assert np.allclose(View.from_opencv(extrinsics[:3, :3], extrinsics[:3, 3:]).pose, view.pose)
    turned = View.from_opencv(rvec=[[0], [0], [np.pi / 2]], tvec=(0, 0, 2))
    assert np.allclose(turned.opencv_pose[:3], [[0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 1, -2]])


def test_rays_are_nan_outside_the_image_circle():
    view = View(coppice.look_at((1, 2, 3), (0, 0, 0)), intrinsics=FISHEYE)
    origins, directions = view.rays(SIZE)
    rows, columns = np.indices((60, 80))
    inside = np.hypot(columns - 39.5, rows - 29.5) < 12 * np.pi
    assert np.array_equal(~np.isnan(directions).any(-1), inside)
    pixels = view.pixels_of(origins + directions, SIZE)
    assert np.allclose(pixels[inside], np.stack([columns, rows], -1)[inside])
    assert np.isnan(pixels[~inside]).all()
    assert view.pixels_of(np.empty((0, 3)), SIZE).shape == (0, 2)


def test_a_sweep_records_the_lens():
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.box_mesh()))
    pose = coppice.look_at((0, 0, 3), (0, 0, 0))
    views = {"bent": View(pose, intrinsics=BARREL), "fish": View(pose, intrinsics=FISHEYE)}
    coppice.batch.sweep_cameras(scene, views, "out", workers=0, progress=False)
    with open("out/manifest.json", encoding="utf-8") as file:
        bent, fish = (item["intrinsics"] for item in json.load(file)["items"])
    assert (bent["model"], bent["distortion"], fish["model"]) == ("pinhole", TERMS, "fisheye")


@pytest.mark.parametrize("call, words", [
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, [-1, 0, 0, 0]), r"cannot be inverted.*\(0, 29\)"),
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, [0.1] * 6), "not 6"),
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, np.zeros((2, 2))), r"distortion.*\(2, 2\)"),
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, ["a"] * 4), "distortion must hold numbers"),
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, TERMS, "fisheye"), "4 terms"),
    (lambda: Intrinsics(60, 60, 40, 30, SIZE, model="fish"), "fisheye"),
    (lambda: Intrinsics.from_matrix(np.eye(4), SIZE), r"3x3.*\(4, 4\)"),
    (lambda: Intrinsics.from_matrix([[9, 1, 4], [0, 9, 3], [0, 0, 1]], SIZE), "skew"),
    (lambda: View.from_opencv(np.eye(3)), "tvec"),
    (lambda: View.from_opencv((0, 0, 0), (1, 2)), "tvec must have 3"),
    (lambda: View().pixels_of(np.zeros((5, 2)), SIZE), r"points.*\(5, 2\)"),
    (lambda: View(intrinsics=FISHEYE).ray_through((0, 0), SIZE), "image circle"),
])
def test_errors_name_the_cause(call, words):
    with pytest.raises(coppice.UsageError, match=words):
        call()
