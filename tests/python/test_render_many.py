import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice

LENS = coppice.Intrinsics(50, 50, 39.5, 29.5, (80, 60))
DISTANCES = (5, 10, 2.5)  # Of the cube's front, which is 100 / distance pixels wide.
VIEWS = [coppice.View(coppice.look_at((3, 0, 1 + z), (3, 0, 0)), intrinsics=LENS)
         for z in DISTANCES]
FRONTS = np.zeros((3, 60, 80), dtype=bool)
for front, half in zip(FRONTS, (10, 5, 20)):
    front[30 - half:30 + half, 40 - half:40 + half] = True
DEPTHS = FRONTS * np.reshape(DISTANCES, (3, 1, 1))


class Tensor:
    """Another library's, which is known only through DLPack."""

    def __init__(self, array, device=1):
        self.array, self.device = array, device

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device, 0


def address(array):
    return array.__array_interface__["data"][0]


def test_the_arrays_are_stacked(crate_scene, renderer):
    pictures = renderer.render_many(crate_scene, VIEWS, depth=True, normals=True, ids=True,
                                    background=(0, 0, 1, 1))
    assert (len(pictures), pictures.size, len(pictures.views)) == (3, (80, 60), 3)
    assert_array_equal(pictures.color,
                       np.where(FRONTS[..., None], [255, 0, 0, 255], [0, 0, 255, 255]))
    assert_allclose(pictures.depth, DEPTHS, rtol=1e-5)
    assert_allclose(pictures.normals, FRONTS[..., None] * [0, 0, 1], atol=2e-3)
    assert_array_equal(pictures.mask(crate_scene.root.find("holder")), FRONTS)
    assert [path.node.name for path in pictures.paths.values()] == ["crate"]
    for array in (pictures.color, pictures.depth, pictures.normals, pictures.ids):
        assert array.flags.c_contiguous and address(np.from_dlpack(array)) == address(array)


def test_an_index_gives_a_picture(crate_scene, renderer):
    away = coppice.View(coppice.look_at((3, 0, 6), (3, 0, 9)))
    pictures = renderer.render_many(crate_scene, [*VIEWS, away], ids=True)
    assert [len(picture.paths) for picture in pictures] == [1, 1, 1, 0]
    picture = pictures[-3]
    assert isinstance(picture, coppice.Picture) and np.shares_memory(picture.ids, pictures.ids)
    assert_array_equal(picture.mask(crate_scene.root), FRONTS[1])
    assert_allclose(picture.view.pose, VIEWS[1].pose)
    picture.save("one.png")
    assert_array_equal(coppice.read_image("one.png"), pictures.color[1])
    with pytest.raises(IndexError):
        pictures[4]
    with pytest.raises(coppice.UsageError, match="depth=True"):
        picture.depth


def test_a_loop_reuses_memory_but_none_that_is_held(crate_scene):
    renderer = coppice.Renderer()
    held = np.from_dlpack(renderer.render_many(crate_scene, VIEWS, depth=True).depth)
    addresses, others = set(), []
    for _ in range(8):
        depth = renderer.render_many(crate_scene, VIEWS[::-1], depth=True).depth
        addresses.add(address(depth))
        others.append(np.empty_like(depth))  # These would take whatever was freed.
    assert len(addresses) == 2
    assert_allclose(held, DEPTHS, rtol=1e-5)


def test_out_is_written_and_switches_outputs_on(crate_scene, renderer):
    depth, ids = np.full((3, 60, 80), 7, np.float32), np.full((3, 60, 80), 7, np.uint32)
    color = np.zeros((3, 60, 80, 4), np.uint8)
    pictures = renderer.render_many(crate_scene, VIEWS, color=False, normals=True,
                                    out={"depth": depth, "ids": Tensor(ids), "color": color})
    assert pictures.depth is depth and address(pictures.ids) == address(ids)
    assert_allclose(depth, DEPTHS, rtol=1e-5)
    assert_array_equal(ids != 0, FRONTS)
    assert_array_equal(color[..., 1] == 0, FRONTS)
    assert_array_equal(pictures.mask(crate_scene.root), pictures.normals[..., 2] > 0)


def test_a_wrong_out_is_refused(crate_scene, renderer):
    good = np.zeros((3, 60, 80), np.float32)
    frozen = good.copy()
    frozen.flags.writeable = False
    shifted = np.zeros(good.nbytes + 1, np.uint8)[1:].view(np.float32).reshape(good.shape)
    for out, words in [
        ({"depth": good.astype(float)}, "float32, and not float64"),
        ({"depth": good.astype(">f4")}, "float32, and not >f4"),
        ({"depth": good.reshape(3, 80, 60)}, r"shape \(3, 60, 80\), and not \(3, 80, 60\)"),
        ({"depth": good[::-1]}, "contiguous"),
        ({"depth": frozen}, "read-only"),
        ({"depth": shifted}, "aligned"),
        ({"depth": good, "ids": good.view(np.uint32)}, r"out\['ids'\]: it overlaps out\['depth'\]"),
        ({"depth": Tensor(good, device=2)}, "CPU"),
        ({"colour": good}, "color, depth, normals and ids"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            renderer.render_many(crate_scene, VIEWS, out=out)
    with pytest.raises(TypeError, match="not list"):
        renderer.render_many(crate_scene, VIEWS, out={"depth": [0]})
    assert not good.any()


def test_sizes(crate_scene, renderer):
    other = coppice.View(intrinsics=coppice.Intrinsics(5, 5, 3.5, 3.5, (8, 8)))
    with pytest.raises(coppice.UsageError, match="view 3: .* give `size`"):
        renderer.render_many(crate_scene, [*VIEWS, other])
    pictures = renderer.render_many(crate_scene, [*VIEWS, other], size=(4, 3))
    assert pictures.color.shape == (4, 3, 4, 4)
    assert renderer.render_many(crate_scene, [], size=(4, 3), ids=True).ids.shape == (0, 3, 4)


def test_a_panorama_is_known_by_its_pixels_and_not_by_its_array(renderer):
    def seen(panorama):
        return renderer.render_many(coppice.Scene(), [coppice.View()], size=(1, 1),
                                    environment=panorama, show_environment=True).color[0, 0, 0, :3]

    panorama = np.zeros((8, 16, 3), np.float32)
    for channel in (0, 1, 0, 2, 1):
        panorama[:] = np.eye(3)[channel]
        assert_allclose(seen(panorama), 255 * np.eye(3)[channel], atol=1)
    coppice.write_image("green.hdr", panorama)
    assert_allclose(seen(coppice.read_image("green.hdr")), [0, 255, 0], atol=1)
