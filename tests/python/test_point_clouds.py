"""The properties of points, as NumPy arrays."""

import numpy as np
import pytest

import coppice

TYPES = ["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32",
         "float64"]


def extremes(dtype):
    limits = np.finfo(dtype) if dtype.startswith("float") else np.iinfo(dtype)
    return np.array([limits.min, 1, limits.max], dtype)


@pytest.mark.parametrize("name", ["scan.pcd", "scan.glb"])
def test_properties_keep_their_types_and_values_in_files(name, tmp_path):
    given = {dtype: extremes(dtype) for dtype in TYPES}
    given["pair"] = np.arange(6, dtype="uint16").reshape(2, 3).T
    points = coppice.PointSet(np.eye(3))
    points.properties = given
    coppice.save(points, tmp_path / name)
    [loaded] = coppice.load(tmp_path / name).root.find_all(type=coppice.PointSet)
    assert list(loaded.properties) == list(given)
    for key, values in loaded.properties.items():
        assert values.dtype == given[key].dtype
        assert np.array_equal(values, given[key])
        assert not values.flags.writeable


def test_a_property_takes_any_array_of_numbers():
    points = coppice.PointSet(np.eye(3))
    for given, dtype in [([True, False, True], "uint8"), (np.array([1, 0, 1], ">i2"), "int16"),
                         (np.array([1, 0, 1], "float16"), "float32"), ([1.0, 0, 1], "float64")]:
        points.set_property("a", given)
        assert points.properties["a"].dtype == dtype
        assert points.properties["a"].tolist() == [1, 0, 1]
    for wrong, words in [([1, 2], "3 points"), (["a", "b", "c"], "numbers"), (5, "shape")]:
        with pytest.raises(coppice.UsageError, match=words):
            points.set_property("a", wrong)
    points.remove_property("a")
    assert not points.properties


def test_points_are_coloured_by_a_property():
    points = coppice.PointSet(np.eye(3))
    points.set_property("heat", [10, 20, 30])
    assert points.color_by("heat") == (10, 30)
    assert (np.diff(points.colors[:, 1]) > 0).all()
    assert points.color_by("heat", (0, 20)) == (0, 20)
    assert np.array_equal(points.colors[1], points.colors[2])
    with pytest.raises(coppice.UsageError, match="'heat'"):
        points.color_by("cold")
