import gc
import json
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice

CORNERS = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def test_matrices_are_by_rows_and_quaternions_end_in_w():
    half = math.sqrt(0.5)
    node = coppice.Transform((1, 2, 3), rotation=(0, 0, half, half), scale=(2, 1, 1))
    assert_allclose(node.matrix @ [1, 0, 0, 1], [1, 4, 3, 1], atol=1e-12)
    node.set_rotation(math.pi / 2, "x")
    assert_allclose(node.rotation, [half, 0, 0, half])
    node.set_pose(coppice.look_at((0, 0, 5), (9, 0, 5)))
    assert_allclose(node.matrix @ [0, 0, -1, 1], [1, 0, 5, 1], atol=1e-12)


def test_an_edit_of_a_returned_array_fails_and_is_not_lost():
    node = coppice.Transform()
    with pytest.raises(ValueError, match="read-only"):
        node.translation[0] = 1
    with pytest.raises(ValueError, match="read-only"):
        coppice.box_mesh().positions[0] = 1
    node.user_data = {"tags": ["a"]}
    for edit in (lambda: node.user_data.update(b=2), lambda: node.user_data["tags"].append("b"),
                 lambda: coppice.Lod().min_sizes.append(1)):
        with pytest.raises(TypeError, match="read-only"):
            edit()
    node.user_data = node.user_data | {"b": 2}
    assert json.dumps(node.user_data) == '{"b": 2, "tags": ["a"]}'


def test_children_keep_their_order_type_and_identity():
    group = coppice.Group(name="top")
    shape = group.add(coppice.Shape(coppice.box_mesh(), name="a"))
    group.insert(0, coppice.Transform(name="b"))
    assert [type(child) for child in group.children] == [coppice.Transform, coppice.Shape]
    assert group.find("a") is shape and shape.parents == [group]
    assert group.find("a", type=coppice.Group) is None
    assert [node.name for node in group.find_all(type=coppice.Group)] == ["top", "b"]
    assert group.remove(shape) and not group.remove(shape)


def test_a_shared_node_has_a_path_for_each_place():
    scene = coppice.Scene()
    shape = coppice.Shape(coppice.box_mesh())
    for x in (-2, 5):
        scene.add(coppice.Transform((x, 0, 0))).add(shape)
    left, right = sorted(shape.paths(), key=lambda path: path.world_transform()[0, 3])
    assert_allclose(coppice.transform_between(right, left)[:3, 3], [7, 0, 0])
    assert_allclose(scene.root.world_bounds(), [[-2.5, -0.5, -0.5], [5.5, 0.5, 0.5]])
    assert scene.root.contents() == {"shapes": 2, "triangles": 24, "lines": 0, "points": 0}
    assert len({left, right, *shape.paths()}) == 2
    with pytest.raises(coppice.UsageError):
        shape.world_transform()
    moved = coppice.reparent(right, scene.root)
    assert right.stale and moved.world_transform()[0, 3] == 5


def test_nodes_and_arrays_outlive_their_owners(crate_scene):
    scene = coppice.Scene()
    root = scene.root
    root.add(crate_scene.root.find("holder").clone(meshes=True))
    positions = root.find("crate").mesh.positions
    root.find("crate").mesh.update(positions=positions * 2)
    del scene
    gc.collect()
    assert root.local_bounds()[1, 0] == 5
    del root
    gc.collect()
    assert np.abs(positions).max() == 1
    assert crate_scene.root.world_bounds()[1, 0] == 4


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16])
def test_a_mesh_takes_any_layout_and_gives_its_arrays_back(dtype):
    positions = np.asfortranarray(np.array(CORNERS, dtype=dtype))[::-1]
    mesh = coppice.Mesh(positions, np.array([[2, 1, 0]], dtype=np.int64), uv0=positions[:, :2])
    assert_array_equal(mesh.positions, positions)
    assert_array_equal(mesh.uv0, positions[:, :2])
    assert (mesh.positions.dtype, mesh.triangles.dtype) == (np.float32, np.uint32)
    assert mesh.normals is None
    assert_allclose(mesh.with_normals().normals, [[0, 0, 1]] * 3)
    mesh.update(uv0=[])
    assert mesh.uv0 is None


def test_normals_follow_an_update_unless_they_are_given():
    mesh, half = coppice.plane_mesh(), math.sqrt(0.5)
    mesh.update(positions=mesh.positions + mesh.positions[:, :1] * (0, 1, 0))
    assert_allclose(mesh.normals, [[-half, half, 0]] * 4, atol=1e-6)
    mesh.update(triangles=mesh.triangles[:, ::-1])
    assert_allclose(mesh.normals, [[half, -half, 0]] * 4, atol=1e-6)
    mesh.update(positions=CORNERS, triangles=[[0, 1, 2]], uv0=[])
    assert_allclose(mesh.normals, [[0, 0, 1]] * 3)
    mesh.update(positions=np.eye(3), normals=mesh.normals)
    assert_allclose(mesh.normals, [[0, 0, 1]] * 3)
    mesh.update(normals=[])
    mesh.update(positions=CORNERS)
    assert mesh.normals is None


def test_byte_colours_are_srgb_and_floats_linear():
    grey = ((128 / 255 + 0.055) / 1.055) ** 2.4
    points = coppice.PointSet([[0, 0, 0]], np.array([[255, 128, 0]], dtype=np.uint8))
    assert_allclose(points.colors, [[1, grey, 0, 1]], rtol=1e-5)
    points.append([[1, 1, 1]], [[0.5, 0.5, 0.5, 0.25]])
    assert_array_equal(points.colors[1], [0.5, 0.5, 0.5, 0.25])
    material = coppice.PbrMaterial(np.uint8([255, 128, 0]))
    assert_allclose(material.color, [1, grey, 0, 1], rtol=1e-5)
    material.color = (1, 0, 0, 0.5)
    assert material.alpha_mode == "blend"


@pytest.mark.parametrize("kind, defaults", [
    (coppice.PbrMaterial, {"color": (1, 1, 1, 1), "metallic": 0, "roughness": 0.6,
                           "emissive": (0, 0, 0), "normal_scale": 1, "occlusion_strength": 1}),
    (coppice.PhongMaterial, {"diffuse": (1, 1, 1), "specular": (0, 0, 0), "specular_exponent": 25,
                             "emissive": (0, 0, 0), "ambient_intensity": 1, "transparency": 0}),
])
def test_each_factor_of_a_material_is_an_argument_and_an_attribute(kind, defaults):
    for name, default in defaults.items():
        value = np.full(np.shape(default), 0.25).tolist()
        assigned = kind()
        setattr(assigned, name, value)
        for material in kind(**{name: value}), assigned:
            for other, expected in (defaults | {name: value}).items():
                assert_allclose(getattr(material, other), expected, rtol=1e-6, err_msg=other)
            assert material.alpha_mode == ("blend" if name == "color" else "opaque")


def test_texture_slots_have_names():
    material = coppice.PbrMaterial()
    slots = "base-color", "metallic-roughness", "normal", "occlusion", "emissive"
    textures = [coppice.Texture(np.zeros((1, 1, 3), np.uint8)) for _ in slots]
    for slot, texture in zip(slots, textures):
        material.set_texture(slot, texture)
    assert [material.texture(slot) for slot in slots] == textures
    assert material.texture() is textures[0]


@pytest.mark.parametrize("arguments, words", [
    (([[0, 0], [1, 0], [0, 1]], [[0, 1, 2]]), r"positions must have the shape \(n, 3\).*\(3, 2\)"),
    ((CORNERS, [0, 1, 2]), "triangles must have the shape"),
    ((CORNERS, [[0, 1, 2.5]]), "triangles must hold integers"),
    ((CORNERS, [[0, 1, -1]]), "negative"),
    ((CORNERS, [[0, 1, 2**32 + 2]]), "above"),
    ((CORNERS, [[0, 1, 3]]), "3"),
    (([["a", "b", "c"]], []), "must hold numbers"),
    (([[0, 0, math.nan]] * 3, [[0, 1, 2]]), "finite"),
])
def test_a_bad_mesh_is_refused_with_the_cause(arguments, words):
    with pytest.raises(coppice.UsageError, match=words):
        coppice.Mesh(*arguments)


def test_misuse_raises_and_changes_nothing():
    parent = coppice.Transform((1, 0, 0))
    child = parent.add(coppice.Group())
    for wrong, words in [
        (lambda: child.add(parent), "cycle"),
        (lambda: child.add(None), "null"),
        (lambda: child.insert(7, coppice.Group()), "7"),
        (lambda: setattr(parent, "translation", (math.inf, 0, 0)), "finite"),
        (lambda: parent.set_rotation(1, "w"), "'w' is not one of 'x', 'y', 'z'"),
        (lambda: coppice.set_poses([parent, None], [[0, 0, 0]] * 2), "None"),
        (lambda: coppice.set_poses([parent] * 2, [[5, 0, 0], [math.nan] * 3]), "finite"),
        (lambda: coppice.Instances([[0, 0, 0]], scales=[[1, 1, 1]] * 2), "2 scales for 1"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            wrong()
    with pytest.raises(TypeError):
        parent.translation = (1, 2)
    assert child.children == () and parent.translation[0] == 1


def test_user_data_is_json():
    node = coppice.Group()
    node.user_data = {"mass": np.float32(2.5), "tags": ("a", None, True), "size": np.arange(2)}
    assert node.user_data == {"mass": 2.5, "tags": ["a", None, True], "size": [0, 1]}
    loop = []
    loop.append(loop)
    with pytest.raises(coppice.UsageError, match="holds itself"):
        node.user_data = loop
    with pytest.raises(TypeError, match="JSON"):
        node.user_data = {1, 2}


def test_many_poses_and_instances_come_from_arrays():
    places = np.arange(12.0).reshape(4, 3)
    nodes = [coppice.Transform() for _ in places]
    coppice.set_poses(nodes, places, [[1, 0, 0, 0]] * 4)
    copies = coppice.Instances(places, [[1, 0, 0, 0]] * 4)
    assert_allclose(copies.matrices, [node.matrix for node in nodes])
    assert_allclose(copies.matrices[3, :3], [[1, 0, 0, 9], [0, -1, 0, 10], [0, 0, -1, 11]])


def test_a_pick_passes_through_what_a_mask_cuts_out():
    pixels = np.array([[[9, 9, 9, 0], [9, 9, 9, 255]]], np.uint8)
    material = coppice.UnlitMaterial(texture=coppice.Texture(pixels))
    material.alpha_mode = "mask"
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((2, 2), facing="z"), material))
    assert scene.pick((0.5, 0, 3), (0, 0, -1)).distance == 3
    assert scene.pick((-0.5, 0, 3), (0, 0, -1)) is None
    assert scene.pick((-0.5, 0, 3), (0, 0, -1), ignore_alpha=True).distance == 3


def test_picks_by_ray_and_by_pixel(crate_scene):
    hit = crate_scene.pick((3.5, 0.25, 9), (0, 0, -1))
    assert (hit.node.name, str(hit.path)) == ("crate", "/holder/crate")
    assert_allclose([*hit.point, *hit.normal, hit.distance], [3.5, 0.25, 1, 0, 0, 1, 8])
    assert crate_scene.pick((3.5, 0.25, 9), (0, 0, -1), max_distance=7) is None

    lens = coppice.Intrinsics(100, 100, 50, 40, (100, 80))
    view = coppice.View(coppice.look_at((3, 0, 6), (3, 0, 0)), intrinsics=lens)
    hit = crate_scene.pick_pixel(view, (60, 35), lens.size)
    assert_allclose(hit.point, [3.5, 0.25, 1])
    assert_allclose(view.pixel_of(hit.point, lens.size), [60, 35])
    assert crate_scene.pick_pixel(view, (0, 0), lens.size) is None
