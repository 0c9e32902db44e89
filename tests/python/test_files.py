import json
import math
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice

ARM = """<robot name="arm"><link name="base"/><link name="upper"/>
<link name="hand"/><link name="twin"/>
<joint name="turn" type="revolute"><parent link="base"/><child link="upper"/><axis xyz="0 0 1"/>
  <limit lower="-1" upper="2"/></joint>
<joint name="slide" type="prismatic"><parent link="upper"/><child link="hand"/></joint>
<joint name="copy" type="prismatic"><parent link="base"/><child link="twin"/>
  <mimic joint="slide" multiplier="2"/></joint></robot>"""


def every_kind_of_node():
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)
    box = coppice.box_mesh()
    levels = coppice.Lod()
    levels.add_level(coppice.Shape(coppice.sphere_mesh()), 30)
    return [
        (coppice.Transform((1, 2, 3)), "translation", [1, 2, 3]),
        (coppice.AffineTransform(np.diag([2, 3, 4, 1])), "matrix", np.diag([2, 3, 4, 1])),
        (coppice.SwitchGroup(False), "on", False),
        (coppice.BoundsGroup(width=3), "width", 3),
        (coppice.HighlightGroup((0, 1, 0)), "color", [0, 1, 0]),
        (coppice.TransparentGroup(0.25), "transparency", 0.25),
        (coppice.Overlay(), "visible", True),
        (coppice.ViewportOverlay("bottom-left"), "anchor", "bottom-left"),
        (levels, "min_sizes", [30]),
        (coppice.Shape(box, coppice.PbrMaterial(metallic=0.5)), "material.metallic", 0.5),
        (coppice.Shape(box, coppice.PbrMaterial((1, 1, 1, 0.5))), "material.alpha_mode", "blend"),
        (coppice.Shape(box, coppice.PhongMaterial(specular_exponent=9)),
         "material.specular_exponent", 9),
        (coppice.LineSet([[0, 0, 0], [1, 0, 0]], [[1, 0]], width=4), "segments", [[1, 0]]),
        (coppice.PointSet([[0, 0, 0]], point_size=5), "point_size", 5),
        (coppice.Text("Grüße", size=20), "text", "Grüße"),
        (coppice.Sprite(pixels, size=7), "size", 7),
        (coppice.DirectionalLight((0, -2, 0)), "direction", [0, -1, 0]),
        (coppice.PointLight(intensity=3), "intensity", 3),
        (coppice.SpotLight(casts_shadows=True), "casts_shadows", True),
        (coppice.Fog(visibility_range=50), "visibility_range", 50),
        (coppice.PerspectiveCamera(name="eye"), "name", "eye"),
        (coppice.OrthographicCamera(name="plan"), "name", "plan"),
    ]


def test_every_kind_of_node_is_saved_and_loaded():
    root, kinds = coppice.Group(), every_kind_of_node()
    for node, _, _ in kinds:
        root.add(node)
    with pytest.warns(coppice.CoppiceWarning, match="hidden nodes .* switch group"):
        assert len(coppice.save(root, Path("all.glb"))) == 1
        assert coppice.save_to_memory(root, "all.glb") == Path("all.glb").read_bytes()

    loaded = coppice.load("all.glb").root.children
    assert len(loaded) == len(kinds)
    for value, (node, names, expected) in zip(loaded, kinds):
        assert type(value) is type(node)
        for name in names.split("."):
            value = getattr(value, name)
        assert_array_equal(value, expected)


def test_saving_takes_the_options_for_instances_and_poses():
    times, places = struct.pack("<2f", 0, 1), struct.pack("<6f", 0, 0, 0, 8, 0, 0)
    Path("keys.bin").write_bytes(times + places)
    keys = {"bufferView": 0, "componentType": 5126, "count": 2}
    Path("a.gltf").write_text(json.dumps({
        "asset": {"version": "2.0", "copyright": "Ann"}, "nodes": [{"translation": [1, 2, 3]}],
        "buffers": [{"uri": "keys.bin"}], "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [{**keys, "type": "SCALAR"}, {**keys, "type": "VEC3", "byteOffset": 8}],
        "animations": [{
            "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
    }))
    root = coppice.load("a.gltf").root
    root.add(coppice.Instances(np.eye(3))).add(coppice.Shape(coppice.box_mesh()))
    root.animator.play(0)
    root.animator.seek(0.5)

    def saved(**options):
        coppice.save(root, "b.gltf", **options)
        return json.loads(Path("b.gltf").read_text())

    assert saved()["asset"]["copyright"] == "Ann"
    assert saved()["nodes"][0]["translation"] == [1, 2, 3]
    assert saved(current_pose=True)["nodes"][0]["translation"] == [4, 0, 0]
    assert sum("mesh" in node for node in saved()["nodes"]) == 3
    assert saved(gpu_instances=True)["extensionsRequired"] == ["EXT_mesh_gpu_instancing"]


def test_a_broken_file_raises_with_the_place():
    with pytest.raises(coppice.Error) as caught:
        coppice.load_from_memory(b"v 0 0 0\nf 1 2 3\n", "bad.obj")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.file, error.place) == (coppice.Error, "bad.obj", "line 2")
    assert str(error) == f"bad.obj: line 2: {error.cause}"
    with pytest.raises(coppice.Error, match="caf"):
        coppice.load("caf\udce9.glb")


def test_warnings_are_issued_and_kept():
    Path("a.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.warns(coppice.CoppiceWarning, match="gone.mtl") as issued:
        model = coppice.load("a.obj")
    assert model.warnings == [str(warning.message) for warning in issued]
    assert issued[0].filename == __file__


def test_a_robot_is_posed_by_name():
    Path("arm.urdf").write_text(ARM)
    model = coppice.load("arm.urdf")
    arm = coppice.Robot(model.root)
    arm.set_joints({"turn": 0.5, "slide": 2})
    assert model.up_axis == "z"
    assert_allclose(arm.link_pose("hand")[:3, 3], [2 * math.cos(0.5), 2 * math.sin(0.5), 0])
    assert_allclose(arm.links["twin"].world_transform()[:3, 3], [4, 0, 0])
    turn = arm.joints["turn"]
    assert (turn.kind, turn.lower, turn.upper, turn.value) == ("revolute", -1, 2, 0.5)

    with pytest.raises(coppice.Error, match="did you mean 'turn'"):
        arm.set_joints({"slide": 9, "trun": 1})
    assert arm.joints["slide"].value == 2
    arm.set_joints({"copy": 1, "slide": 3})
    assert arm.joints["copy"].value == 1


def test_a_clip_poses_its_model():
    Path("keys.bin").write_bytes(struct.pack("<8f", 0, 2, 0, 0, 0, 8, 0, 0))
    Path("a.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "cart"}],
        "buffers": [{"uri": "keys.bin", "byteLength": 32}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "animations": [{"name": "roll", "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0,
                                      "target": {"node": 0, "path": "translation"}}]}],
    }))
    root = coppice.load("a.gltf").root
    assert root.animator.clips == [("roll", 2)]
    root.animator.play("roll")
    root.animator.seek(0.5)
    assert_allclose(root.find("cart").translation, [2, 0, 0])


def test_images_are_arrays():
    pixels = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)[:, ::-1]
    coppice.write_image("a.png", pixels)
    assert_array_equal(coppice.read_image("a.png"), pixels)
    coppice.write_image("mask.png", np.array([[True, False]]))
    assert_array_equal(coppice.read_image("mask.png"), [[255, 0]])
    with pytest.raises(coppice.UsageError, match="int64"):
        coppice.write_image("a.png", [[1, 2]])
