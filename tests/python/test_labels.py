"""Labels, flow, stereo pairs and depth noise, as arrays."""

import numpy as np
import pytest

import coppice

LENS = coppice.Intrinsics(fx=80, fy=80, cx=47.5, cy=31.5, size=(96, 64))


def view_from(eye, intrinsics=LENS):
    return coppice.View(coppice.look_at(eye, (0, 0, 0)), intrinsics=intrinsics)


def smooth_material():
    y, x = np.mgrid[:128, :128] * 2 * np.pi / 128
    texels = 0.5 + 0.4 * np.stack([np.sin(x), np.cos(2 * y), np.sin(x + y)], axis=-1)
    return coppice.UnlitMaterial(texture=coppice.Texture(texels.astype(np.float32)))


@pytest.fixture
def scene():
    scene = coppice.Scene()
    for class_id, place in [(3, (0, 0, 0)), (5, (0.5, 0, 1))]:
        node = scene.add(coppice.Transform(place, scale=(0.6, 0.4, 0.5)))
        node.add(coppice.Shape(coppice.sphere_mesh(), smooth_material()))
        node.class_id = class_id
    return scene


def test_masks_boxes_and_poses_agree_with_ids_and_with_the_camera_matrix(scene):
    view = view_from((0, 0.5, 3))
    picture = coppice.render(scene, view, ids=True, labels=True, device="cpu")
    back, front = picture.labels.objects
    assert (back.node, back.class_id, front.visible_fraction) == (scene.root.children[0], 3, 1)
    assert np.array_equal(back.visible_mask, picture.mask(back.node))
    assert np.array_equal(back.visible_mask.view(np.uint8) * 3, picture.labels.classes % 5)
    assert back.visible_fraction == back.visible_mask.sum() / back.amodal_mask.sum() < 0.9

    vertices = back.node.children[0].mesh.positions * back.node.scale
    assert np.allclose(back.bounds, [vertices.min(axis=0), vertices.max(axis=0)])
    assert np.allclose(back.corners[[0, 7]], back.bounds)
    pixels = (vertices @ back.pose[:3, :3].T + back.pose[:3, 3]) @ LENS.matrix.T
    pixels = pixels[:, :2] / pixels[:, 2:]
    x, y, width, height = back.amodal_box
    assert np.allclose([[x, y], [x + width - 1, y + height - 1]],
                       [pixels.min(axis=0), pixels.max(axis=0)], atol=1.1)


def test_each_of_many_views_has_its_labels_and_motion(scene):
    views = [view_from((0, 0, 3)), view_from((1.5, 0, -1))]
    many = coppice.Renderer().render_many(scene, views, labels=True, motion=True)
    alone = [coppice.render(scene, view, labels=True, motion=True) for view in views]
    assert np.array_equal(many.labels[1].instances, alone[1].labels.instances)
    assert many[1].labels.objects[0].amodal_box == alone[1].labels.objects[0].amodal_box
    assert np.array_equal(coppice.optical_flow(many[0], many[1]).vectors,
                          coppice.optical_flow(*alone).vectors)


@pytest.mark.parametrize("lens", [{}, {"distortion": [-0.25, 0.06, 0.002, -0.001]},
                                  {"model": "fisheye"}])
def test_flow_warps_one_frame_onto_the_next(scene, lens):
    intrinsics = coppice.Intrinsics(fx=240, fy=240, cx=143.5, cy=95.5, size=(288, 192), **lens)
    options = {"motion": True, "samples": 1, "background": (0, 0, 0), "depth": True}
    first = coppice.render(scene, view_from((0, 0.5, 3), intrinsics), **options)
    scene.root.children[0].set_rotation(0.6, (0.2, 1, 0))
    scene.root.children[1].translation = (0.2, 0.1, 1)
    second = coppice.render(scene, view_from((0.3, 0.4, 2.9), intrinsics), **options)

    flow = coppice.optical_flow(first, second)
    y, x = np.nonzero(first.depth > 0)
    there = np.rint(np.stack([x, y]) + flow.vectors[y, x].T).astype(int)
    errors = np.abs(second.color[there[1], there[0]].astype(int) - first.color[y, x]).max(axis=1)
    occluded = flow.occluded[y, x]
    assert 0.05 < occluded.mean() < 0.5
    assert np.percentile(errors[~occluded], 90) < 8 < np.percentile(errors[occluded], 10)


def test_a_stereo_pair_is_two_views_a_baseline_apart(scene):
    view = view_from((1, 0.5, 3))
    pair = coppice.Renderer().render_stereo(scene, view, baseline=0.2, depth=True)
    seen = pair.left.depth > 0
    assert np.allclose(pair.disparity[seen], 80 * 0.2 / pair.left.depth[seen], rtol=1e-3)
    assert not pair.disparity[~seen].any() and pair.occluded.any()
    assert np.allclose((np.linalg.inv(view.pose) @ pair.right.view.pose)[:3, 3], (0.2, 0, 0))


def test_noise_changes_only_the_depth_and_follows_its_seed(scene):
    picture = coppice.render(scene, view_from((0, 0, 3)), depth=True, labels=True)
    noisy = picture.with_depth_noise(1, lateral_sigma=0)
    assert 0 < np.abs(noisy.depth - picture.depth)[noisy.depth > 0].max() < 0.1
    assert np.array_equal(noisy.labels.classes, picture.labels.classes)
    assert np.array_equal(noisy.depth, picture.with_depth_noise(1, lateral_sigma=0).depth)
    other = picture.with_depth_noise(2**40 + 1, lateral_sigma=0)
    assert not np.array_equal(noisy.depth, other.depth)


def test_an_output_that_was_not_rendered_is_named(scene):
    picture = coppice.render(scene, size=(8, 8))
    for name, use in [("labels", lambda: picture.labels),
                      ("motion", lambda: coppice.optical_flow(picture, picture)),
                      ("depth", lambda: picture.with_depth_noise(0))]:
        with pytest.raises(coppice.UsageError, match=name):
            use()


def test_a_class_id_is_cloned_and_saved(scene):
    coppice.save(scene, "scene.glb")
    for root in (coppice.load("scene.glb").root, scene.root.clone()):
        assert [node.class_id for node in root.find_all(type=coppice.Transform)] == [3, 5]
