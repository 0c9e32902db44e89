import numpy as np
import pytest

import coppice


@pytest.fixture
def yard():
    scene = coppice.Scene(up_axis="z")
    scene.add(coppice.Transform((0, 0, -0.5))).add(coppice.Shape(coppice.box_mesh((20, 20, 1))))
    crate = scene.add(coppice.Transform((3, 0, 0.5), name="crate"))
    crate.add(coppice.Shape(coppice.box_mesh()))
    scene.add(coppice.Transform((2, 2, 1))).add(coppice.Shape(coppice.sphere_mesh())).fixed_id = 40
    return scene, crate


def test_rays_agree_with_a_depth_picture(yard, renderer):
    scene, crate = yard
    lens = coppice.Intrinsics(fx=90, fy=90, cx=63.5, cy=47.5, size=(128, 96))
    view = coppice.View(coppice.look_at((-3, 1, 2), (3, 0, 0.5), (0, 0, 1)), intrinsics=lens)
    picture = renderer.render(scene, view, depth=True, ids=True)
    u, v = np.meshgrid(np.arange(128), np.arange(96))
    local = np.stack([u, v, np.ones_like(u)], axis=-1) @ np.linalg.inv(lens.matrix).T
    hits = scene.cast_rays(view.opencv_pose[:3, 3], local @ view.opencv_pose[:3, :3].T)

    same = hits.ids == picture.ids
    assert same.mean() > 0.999
    assert hits.paths == picture.paths and len(hits.paths) == 3
    assert np.array_equal(hits.mask(crate)[same], picture.mask(crate)[same])
    seen = same & (hits.ids != 0)
    depth = hits.distance / np.linalg.norm(local, axis=-1)
    np.testing.assert_allclose(depth[seen], picture.depth[seen], rtol=2e-3)
    assert np.isinf(hits.distance[hits.ids == 0]).all()


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16])
def test_shapes_broadcast(yard, dtype):
    scene, _ = yard
    origins = np.array([[[0, 0, 1]], [[0, 0, 2]]], dtype)
    directions = np.array([[0, 0, -5], [0, 3, -4], [0, 0, 1]], dtype)
    hits = scene.cast_rays(origins, directions)
    np.testing.assert_allclose(hits.distance, [[1, 1.25, np.inf], [2, 2.5, np.inf]])
    assert hits.points.shape == hits.normals.shape == (2, 3, 3)
    assert scene.cast_rays(origins[::-1, 0], (0, 0, -1)).distance.tolist() == [2, 1]
    assert scene.cast_rays((0, 0, 1), (0, 0, -1)).distance == 1
    assert scene.cast_rays((0, 0, 1), directions[:0]).points.shape == (0, 3)


@pytest.mark.parametrize("origins, directions, words", [
    (np.zeros((4, 2)), (0, 0, 1), r"origins must have the shape .* \(4, 2\)"),
    ((0, 0, 0), 1.0, "directions must have the shape"),
    (np.zeros((4, 3)), np.ones((5, 3)), r"\(4, 3\) and directions \(5, 3\)"),
    ((0, 0, 0), [(1, 0, 0), (0, 0, 0)], "ray 1: its direction is zero"),
    ((0, np.nan, 0), (1, 0, 0), "ray 0: its origin is not finite"),
    ((0, 0, 0), ("a", "b", "c"), "must hold numbers"),
])
def test_bad_rays_are_named(origins, directions, words):
    with pytest.raises(coppice.UsageError, match=words):
        coppice.Scene().cast_rays(origins, directions)


def test_a_scan_is_its_beams_cast_from_its_pose(yard):
    scene, crate = yard
    lidar = scene.add(coppice.Lidar((0, 0, 1), rows=8, columns=90, vertical_range=(0, -0.5)))
    lidar.set_rotation(0.3, "z")
    scan = lidar.scan()
    hits = scene.cast_rays(scan.pose[:3, 3], lidar.directions @ scan.pose[:3, :3].T)
    assert scan.ranges.shape == (8, 90) and scan.mask(crate).any()
    np.testing.assert_allclose(scan.ranges, hits.distance)
    np.testing.assert_allclose(scan.local_points @ scan.pose[:3, :3].T + (0, 0, 1), hits.points,
                               atol=1e-5)
    with pytest.raises(coppice.UsageError, match="paths=False"):
        lidar.scan(paths=False).mask(crate)


def test_a_lidar_is_saved_with_its_pattern_and_its_noise(yard):
    scene, _ = yard
    beams = np.random.default_rng(1).normal(size=(5, 7, 3))
    lidar = scene.add(coppice.Lidar((0, 0, 1), directions=beams, range_sigma=0.1, seed=5,
                                    max_range=np.inf))
    coppice.save(scene, "yard.glb")
    again = coppice.Scene()
    loaded = again.add(coppice.load("yard.glb", up_axis="z").root).find(type=coppice.Lidar)
    np.testing.assert_allclose(loaded.scan().ranges, lidar.scan().ranges)

    lidar.set_pattern(directions=beams[0])
    assert lidar.scan().ranges.shape == (7,)
    lidar.set_pattern(elevations=np.array([0.1, 0.2]), columns=3)
    assert lidar.directions.shape == (2, 3, 3)
    with pytest.raises(coppice.UsageError, match="either directions"):
        lidar.set_pattern(directions=beams, rows=5)


def test_a_grid_of_one_row_keeps_its_shape(yard):
    scene, _ = yard
    lidar = scene.add(coppice.Lidar(directions=np.ones((1, 5, 3))))
    assert lidar.scan().ranges.shape == (1, 5)
    coppice.save(scene, "yard.glb")
    assert coppice.load("yard.glb").root.find(type=coppice.Lidar).directions.shape == (1, 5, 3)


def test_a_circular_fisheyes_rays_hit_its_pictures_points(yard, renderer):
    scene, _ = yard
    lens = coppice.Intrinsics(12, 12, 39.5, 39.5, (80, 80), model="fisheye")
    view = coppice.View(coppice.look_at((0, 0, 4), (3, 0, 0), (0, 0, 1)), intrinsics=lens)
    picture = renderer.render(scene, view, depth=True)
    hits = scene.cast_rays(*view.rays(lens.size))
    assert hits.distance[0, 0] == np.inf and np.isnan(picture.points[0, 0]).all()
    errors = np.linalg.norm(hits.points - picture.points, axis=-1)
    assert (errors < 1e-2).sum() > 0.95 * np.isfinite(hits.distance).sum() > 500

    noisy = picture.with_depth_noise(1, sigma=0.1)
    ranges = np.linalg.norm(noisy.points - (0, 0, 4), axis=-1)
    np.testing.assert_allclose(np.nan_to_num(ranges), noisy.depth, rtol=1e-5)
    with pytest.raises(coppice.UsageError, match="depth=True"):
        _ = renderer.render(scene, view).points
