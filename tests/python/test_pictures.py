import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice

LENS = coppice.Intrinsics(50, 50, 39.5, 29.5, (80, 60))
# The cube's front is 5 m away, and so 20 pixels wide.
VIEW = coppice.View(coppice.look_at((3, 0, 6), (3, 0, 0)), intrinsics=LENS)
FRONT = np.zeros((60, 80), dtype=bool)
FRONT[20:40, 30:50] = True


def test_colour_depth_normals_and_ids(crate_scene, renderer):
    picture = renderer.render(crate_scene, VIEW, depth=True, normals=True, ids=True,
                              background=(0, 0, 1, 1))
    assert picture.size == (80, 60)
    assert [a.dtype for a in (picture.color, picture.depth, picture.ids)] == ["u1", "f4", "u4"]
    red, blue = [255, 0, 0, 255], [0, 0, 255, 255]
    assert_array_equal(picture.color, np.where(FRONT[..., None], red, blue))
    assert_allclose(picture.depth, 5 * FRONT, rtol=1e-5)
    assert_allclose(picture.normals, FRONT[..., None] * [0, 0, 1], atol=2e-3)
    assert_array_equal(picture.ids != 0, FRONT)
    assert picture.paths[picture.ids[30, 40]].node.name == "crate"


def test_depth_leads_back_to_the_world(crate_scene, renderer):
    view = coppice.View(coppice.look_at((7, 3, 4), (3, 0, 0)), field_of_view=0.7)
    picture = renderer.render(crate_scene, view, size=(90, 60), color=False, depth=True)
    rows, columns = np.nonzero(picture.depth)
    rays = np.linalg.inv(view.intrinsics_at(picture.size).matrix) @ [columns, rows, rows * 0 + 1]
    points = view.opencv_pose @ [*(rays * picture.depth[rows, columns]), rows * 0 + 1]
    assert len(rows) > 500
    assert_allclose(np.abs(points[:3].T - [3, 0, 0]).max(axis=1), 1, atol=2e-3)


def test_a_mask_is_of_a_node_or_of_one_placement(crate_scene, renderer):
    crate = crate_scene.root.find("crate")
    first = coppice.NodePath(crate)
    other = crate_scene.add(coppice.Transform((6, 0, -4)))
    other.add(crate)
    picture = renderer.render(crate_scene, VIEW, ids=True)
    assert_array_equal(picture.mask(first), FRONT)
    assert_array_equal(picture.mask(crate), picture.ids != 0)
    assert_array_equal(picture.mask(other), (picture.ids != 0) & ~FRONT)
    assert picture.mask(other).any()
    other.fixed_id = 7
    assert_array_equal(renderer.render(crate_scene, VIEW, ids=True).ids == 7, picture.mask(other))


def test_the_masks_of_a_models_parts_cover_its_coarser_levels(renderer):
    model, scene = coppice.Group(), coppice.Scene()
    links = [model.add(coppice.Transform((x, 0, 0))) for x in (1, 5)]
    balls = [link.add(coppice.Shape(coppice.sphere_mesh())) for link in links]
    levels = scene.add(coppice.make_lod(model))
    levels.min_sizes = [1e6]
    picture = renderer.render(scene, VIEW, ids=True)
    seen = picture.ids != 0
    left = seen & (np.arange(80) < 40)
    assert left.any() and (seen & ~left).any()
    assert_array_equal(picture.mask(model), seen)
    for subject in (links[0], balls[0], coppice.NodePath(balls[0])):
        assert_array_equal(picture.mask(subject), left)

    row, column = np.argwhere(left).mean(axis=0).astype(int).tolist()
    hit = scene.pick_pixel(VIEW, (column, row), picture.size)
    assert hit.node is not balls[0]
    assert hit.path.in_model() == coppice.NodePath(balls[0])
    assert_array_equal(picture.mask(hit.node), left)

    links[0].fixed_id, balls[1].fixed_id = 7, 8
    picture = renderer.render(scene, VIEW, ids=True)
    assert_array_equal(picture.ids, 7 * left + 8 * (seen & ~left))
    assert_array_equal(picture.mask(links[0]), left)
    assert_array_equal(picture.mask(links[1]), seen & ~left)


def test_the_levels_of_a_procedure_take_its_new_result():
    rock = coppice.ProceduralGroup(coppice.example_graph("rock"), {"size": 2})
    before = rock.local_bounds(tight=True)
    levels = coppice.make_lod(rock)
    rock.set({"size": 5})
    assert len(levels.children) > 1
    for level in levels.children:
        assert_allclose(level.local_bounds(tight=True), 2.5 * before, atol=1e-4)


def test_a_mask_that_fixed_ids_cannot_tell_is_refused(crate_scene, renderer):
    holder, crate = crate_scene.root.find("holder"), crate_scene.root.find("crate")
    other = crate_scene.add(coppice.Transform((6, 0, -4)))
    other.add(crate.clone())
    holder.fixed_id = other.fixed_id = 5
    picture = renderer.render(crate_scene, VIEW, ids=True)
    assert_array_equal(picture.mask(crate_scene.root), picture.ids == 5)
    for subject in (holder, other, crate):
        with pytest.raises(coppice.UsageError, match="ids == 5"):
            picture.mask(subject)


def test_a_texture_has_its_top_left_at_uv_zero(renderer):
    pixels = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [9, 9, 9]]], dtype=np.uint8)
    scene = coppice.Scene()
    material = coppice.UnlitMaterial(texture=coppice.Texture(pixels, smooth=False))
    scene.add(coppice.Shape(coppice.plane_mesh(facing="z"), material))
    view = coppice.View(coppice.look_at((0, 0, 1), (0, 0, 0)), height=1)
    assert_array_equal(renderer.render(scene, view, size=(8, 8)).color[2::4, 2::4, :3], pixels)


def test_a_notebook_gets_a_png(crate_scene):
    picture = coppice.render(crate_scene, size=(32, 24))
    Path("shown.png").write_bytes(picture._repr_png_())
    assert_array_equal(coppice.read_image("shown.png"), picture.color)
    for shown in (crate_scene, coppice.Geometry.from_nodes(crate_scene.root)):
        Path("shown.png").write_bytes(shown._repr_png_())
        assert_array_equal(coppice.read_image("shown.png")[200, 320], [255, 0, 0, 255])


def test_mistakes_say_what_to_do(crate_scene, renderer):
    picture = renderer.render(crate_scene, size=(8, 8))
    for wrong, words in [
        (lambda: picture.depth, "depth=True"),
        (lambda: picture.mask(crate_scene.root), "ids=True"),
        (lambda: renderer.render(crate_scene, shading="flat"), "'lit', 'base-color'"),
        (lambda: renderer.render(crate_scene, size=(0, 4)), "0"),
        (lambda: coppice.View(VIEW.pose.T), "transposed"),
        (lambda: coppice.View(field_of_view=45), "field of view"),
        (lambda: coppice.View(field_of_view=1, intrinsics=LENS), "only one"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            wrong()


def test_a_view_is_pickled_whole():
    for view in (VIEW, coppice.View(height=3, clip_range=(1, 9), layers=5)):
        for protocol in (0, pickle.HIGHEST_PROTOCOL):
            assert pickle.loads(pickle.dumps(view, protocol)) == view != coppice.View()
    assert (view.height, view.field_of_view, view.clip_range, view.layers) == (3, None, (1, 9), 5)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(coppice.Transform(), 0)


def test_threads_take_turns_at_one_renderer(crate_scene, renderer):
    scenes = [coppice.Scene() for _ in range(8)]
    for scene in scenes:
        scene.add(crate_scene.root.clone(meshes=True, materials=True))
    with ThreadPoolExecutor(4) as pool:
        for picture in pool.map(lambda scene: renderer.render(scene, VIEW, ids=True), scenes):
            assert_array_equal(picture.ids != 0, FRONT)
