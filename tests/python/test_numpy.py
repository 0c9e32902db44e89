"""Arrays cross without NumPy's C interface. These run under NumPy 1 and 2, with one build."""

import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice


@pytest.mark.skipif("COPPICE_NUMPY_MAJOR" not in os.environ, reason="any version will do")
def test_numpy_has_the_version_that_the_run_is_for():
    assert np.__version__.split(".")[0] == os.environ["COPPICE_NUMPY_MAJOR"]


def test_the_module_does_not_ask_for_numpys_c_interface():
    assert b"_ARRAY_API" not in Path(coppice._native.__file__).read_bytes()


def test_bounds_and_depth_are_right():
    mesh = coppice.box_mesh((2, 4, 6))
    assert_array_equal(mesh.bounds, [[-1, -2, -3], [1, 2, 3]])
    scene = coppice.Scene()
    scene.add(coppice.Shape(mesh))
    view = coppice.View(coppice.look_at((0, 0, 10), (0, 0, 0)))
    assert coppice.render(scene, view, size=(9, 9), depth=True).depth[4, 4] == pytest.approx(7)


def unaligned(values):
    return np.frombuffer(b"." + np.array(values, float).tobytes(), float, offset=1).reshape(
        np.shape(values))


@pytest.mark.parametrize("convert", [
    lambda values: values, unaligned, lambda values: np.array(values, ">f8"),
    lambda values: np.array(values, np.float16), lambda values: np.array(values, np.int8),
    lambda values: np.repeat(np.array(values, float), 2, axis=-1)[..., ::2],
    lambda values: np.asfortranarray(values, float), lambda values: memoryview(np.array(values)),
])
def test_any_layout_of_numbers_goes_in(convert):
    assert_array_equal(coppice.Transform(convert([1, 2, 3])).translation, [1, 2, 3])
    matrix = [[1, 2, 3, 4], [0, 5, 6, 7], [0, 0, 8, 9], [0, 0, 0, 1]]
    assert_array_equal(coppice.AffineTransform(convert(matrix)).matrix, matrix)
    points = [[1, 2, 3], [4, 5, 6]]
    assert_array_equal(coppice.PointSet(convert(points)).positions, points)


def test_an_integer_too_large_for_c_is_still_a_number():
    assert_allclose(coppice.Transform((10**20, 0, 0)).translation, [1e20, 0, 0])


def test_arrays_that_come_out_are_shared_and_cannot_be_made_writable():
    mesh = coppice.box_mesh()
    assert np.shares_memory(mesh.positions, mesh.positions)
    for array in mesh.positions, mesh.bounds, coppice.PointSet([]).positions:
        with pytest.raises(ValueError):
            array.setflags(write=True)
    pixels = coppice.Texture(np.zeros((4, 4, 3), np.uint8)).pixels
    assert np.shares_memory(coppice.Texture(pixels).pixels, pixels)


TRIANGLE = np.array([[0, 0, 0], [0.1, 0, 0], [0, 0.1, 0]])
ON_A_MAP = np.array([5e5, 5.4e6, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("take", [
    lambda p: coppice.Mesh(p, [[0, 1, 2]]),
    lambda p: coppice.Mesh(TRIANGLE, [[0, 1, 2]]).update(positions=p),
    lambda p: coppice.LineSet(p, [[0, 1]]),
    lambda p: coppice.LineSet(TRIANGLE, [[0, 1]]).set_lines(p, [[0, 1]]),
    lambda p: coppice.PointSet(p.tolist()),
    lambda p: coppice.PointSet(TRIANGLE).set_points(p),
    lambda p: coppice.PointSet(TRIANGLE).append(p[2:]),
])
def test_rounding_that_harms_a_shape_is_warned_of(take):
    with pytest.warns(coppice.CoppiceWarning, match="up to 0.1,.*subtract an origin.*Transform"):
        take(TRIANGLE + ON_A_MAP)
    take(TRIANGLE)
    take(TRIANGLE * 10 + 1000.1)
    take(TRIANGLE * 10 + ON_A_MAP)  # Whole numbers, which float32 holds.
    take((TRIANGLE + ON_A_MAP).astype(np.float32))


@pytest.mark.filterwarnings("error")
def test_a_geometry_far_out_takes_an_origin():
    far = coppice.Geometry(TRIANGLE + ON_A_MAP, [[0, 1, 2]])
    assert_allclose(far.positions + far.origin, TRIANGLE + ON_A_MAP, rtol=0, atol=1e-7)
    assert_allclose(far.bounds, ON_A_MAP + [[0, 0, 0], [0.1, 0.1, 0]], rtol=0, atol=1e-6)
    assert_array_equal(coppice.Geometry(TRIANGLE + 100).origin, 0)
