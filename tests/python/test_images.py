"""Colour and data, and 16 bits, through Python, batches and the command. Pillow is the oracle."""

import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import coppice

HEIGHTS = np.arange(30000, 30048, dtype=np.uint16).reshape(6, 8)

GRAPH = """<graph><modules><module name="Geometry"/><module name="Image"/></modules>
<input><parameter name="h" type="Geometry::Image"/></input>
<output><parameter name="soft" type="Geometry::Image"/>
  <parameter name="normals" type="Geometry::Image"/></output>
<nodes><node name="blur" type="Image::Blur"><parameter name="radius" value="0"/></node>
  <node name="flat" type="Image::FromField"/><node name="map" type="Image::NormalMap"/></nodes>
<connections>
  <connection><from node="inputs" socket="h"/><to node="blur" socket="image"/></connection>
  <connection><from node="blur" socket="image"/><to node="outputs" socket="soft"/></connection>
  <connection><from node="flat" socket="image"/><to node="map" socket="image"/></connection>
  <connection><from node="map" socket="image"/><to node="outputs" socket="normals"/></connection>
</connections></graph>"""


@pytest.fixture
def graph():
    Path("g.xml").write_text(GRAPH)
    return "g.xml"


def command(words):
    return subprocess.run(["coppice", *words.split()], check=True, capture_output=True, text=True)


def by_pillow(file):
    with Image.open(file) as image:
        return np.asarray(image)


def test_16_bits_are_written_and_read():
    coppice.write_image("ours.png", HEIGHTS.astype(">u2"))
    assert_array_equal(by_pillow("ours.png"), HEIGHTS)
    Image.fromarray(HEIGHTS).save("theirs.png")
    assert coppice.read_image("theirs.png").dtype == np.uint16
    assert_array_equal(coppice.read_image("theirs.png"), HEIGHTS)
    coppice.write_image("again.png", coppice.read_image("theirs.png", full_precision=True))
    assert_array_equal(by_pillow("again.png"), HEIGHTS)


def test_floats_are_colour_unless_they_are_said_to_be_data():
    def written(pixels, **options):
        coppice.write_image("a.png", pixels, **options)
        return by_pillow("a.png")[0, 0]

    half = np.full((1, 1), 0.5)
    assert written(half) == 188
    assert written(half, content="data") == 32768
    assert written(half, content="data", bits=8) == 128
    assert written(half.view(coppice.DataImage)) == 32768
    assert written(half.view(coppice.DataImage), content="color") == 188
    with pytest.warns(coppice.CoppiceWarning, match="clamped"):
        assert written(half * 9, content="data") == 65535


def test_an_array_stays_data_until_it_meets_a_colour():
    data = np.ones((2, 2, 3), np.float32).view(coppice.DataImage)
    for kept in data[::-1], data.copy(), data * [1, -1, 1] + data, pickle.loads(pickle.dumps(data)):
        assert isinstance(kept, coppice.DataImage)
    color, shade = np.ones((2, 2, 3)), data[..., :1]
    for plain in (color * shade, np.dstack([color, shade]), np.where(data, color, 0), data > 0,
                  np.where(shade > 0, color, shade), np.asarray(data), np.copy(data, subok=False)):
        assert type(plain) is np.ndarray
    assert isinstance(data.max(), np.float32) and isinstance(np.max(data), np.float32)


@pytest.mark.parametrize("shape", [(5, 6), (5, 6, 3)])
@pytest.mark.parametrize("change", [
    lambda a: np.where(np.ones(a.shape, bool), a, np.zeros(a.shape)), np.copy,
    lambda a: np.concatenate([a, np.zeros(a.shape)]), lambda a: np.vstack((a, a)),
    lambda a: np.pad(a, [(0, 1)] * a.ndim), lambda a: np.dstack([a, np.ones((5, 6))]),
    lambda a: np.stack([np.atleast_3d(a)[..., 0]] * 3, axis=-1), lambda a: np.clip(a, 0, 1),
    lambda a: a * np.ones(a.shape, bool), lambda a: np.ones(a.shape) * a,
    lambda a: np.broadcast_to(a, a.shape), lambda a: np.multiply(a, 1, out=a),
])
def test_numpys_functions_keep_data_from_the_curve(change, shape):
    coppice.write_image("a.png", change(np.full(shape, 0.5).view(coppice.DataImage)), bits=8)
    assert by_pillow("a.png").flat[0] == 128


def test_a_plain_depth_is_not_clamped_in_silence():
    with pytest.warns(coppice.CoppiceWarning, match="50 to 50, and was clamped"):
        coppice.write_image("a.png", np.full((2, 2), 50.0))
    assert coppice.write_image("a.png", np.full((2, 2, 3), 50.0)) == []


@pytest.mark.parametrize("file", ["n.png", "n.jpg", "n.hdr"])
def test_a_file_of_data_is_read_as_data(graph, file):
    coppice.write_image(file, np.full((8, 8, 3), 0.5), content="data", bits=8)
    coppice.write_image("again.png", coppice.read_image(file), bits=8)
    assert by_pillow("again.png")[0, 0, 0] == 128
    command(f"run {graph} --set h=@{file} --output soft=s.exr")
    assert_allclose(coppice.read_image("s.exr"), 0.5, atol=0.002)
    if file != "n.hdr":
        assert by_pillow(file)[0, 0, 0] == 128


def test_grey_bytes_are_the_same_heights_after_an_exr():
    Path("t.xml").write_text("""<graph><modules><module name="Geometry"/><module name="Terrain"/>
      </modules><input><parameter name="h" type="Geometry::Image"/></input>
      <output><parameter name="land" type="Geometry::Geometry"/></output>
      <nodes><node name="mesh" type="Terrain::MeshFromHeights"/></nodes><connections>
      <connection><from node="inputs" socket="h"/><to node="mesh" socket="image"/></connection>
      <connection><from node="mesh" socket="geometry"/><to node="outputs" socket="land"/>
      </connection></connections></graph>""")
    coppice.write_image("g.exr", np.full((4, 4), 128, np.uint8))
    read = coppice.read_image("g.exr")
    assert_allclose(read, ((128 / 255 + 0.055) / 1.055) ** 2.4, rtol=1e-5)
    land = coppice.Procedure("t.xml").run({"h": read})["land"]
    assert land.bounds[1][1] == pytest.approx(20 * 128 / 255, rel=1e-5)
    coppice.write_image("g.png", read)
    assert_array_equal(by_pillow("g.png"), 128)


@pytest.mark.parametrize("file", ["a.glb", "a.gltf", "a.obj"])
@pytest.mark.filterwarnings("ignore:.*OBJ cannot hold")
def test_a_texture_is_not_clamped_in_silence(file):
    def saved(level):
        texture = coppice.Texture(np.full((2, 2, 3), level))
        shape = coppice.Shape(coppice.box_mesh(), coppice.PbrMaterial(texture=texture))
        return [each for each in coppice.save(shape, file) if "clamped" in each]

    assert saved(1.0) == []
    with pytest.warns(coppice.CoppiceWarning, match="a texture runs from 5 to 5"):
        assert len(saved(5.0)) == 1


def test_an_imported_texture_keeps_its_16_bits():
    Image.fromarray(HEIGHTS).save("h.png")
    Path("a.mtl").write_text("newmtl a\nmap_Kd h.png\n")
    Path("a.obj").write_text(
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
    )
    Path("i.xml").write_text("""<graph><modules><module name="Geometry"/><module name="Files"/>
      </modules><output><parameter name="model" type="Geometry::Geometry"/></output>
      <nodes><node name="in" type="Files::ImportModel"><parameter name="file" value="a.obj"/></node>
      </nodes><connections><connection><from node="in" socket="geometry"/>
      <to node="outputs" socket="model"/></connection></connections></graph>""")
    command("run i.xml --output model=out.gltf")
    (texture,) = Path().glob("out*.png")
    assert_array_equal(by_pillow(texture), HEIGHTS)


def test_a_procedures_images_keep_their_kind(graph):
    result = coppice.Procedure(graph).run({"h": HEIGHTS})
    coppice.write_image("soft.png", result["soft"])
    coppice.write_image("normals.png", result["normals"][::-1])
    assert_array_equal(by_pillow("soft.png"), HEIGHTS)
    assert_array_equal(by_pillow("normals.png")[0, 0], [128, 128, 255])


def test_the_command_keeps_kind_and_precision(graph):
    Image.fromarray(HEIGHTS).save("h.png")
    command(f"run {graph} --set h=@h.png --output soft=s.exr --output normals=n.png")
    assert_allclose(coppice.read_image("s.exr"), HEIGHTS / 65535, atol=1e-7)
    assert_array_equal(by_pillow("n.png")[0, 0], [128, 128, 255])
    command(f"run {graph} --set h=@s.exr --output soft=s.png")
    assert_array_equal(by_pillow("s.png"), HEIGHTS)


def test_a_batch_writes_data_as_it_is(graph):
    for extension in "png", "exr":
        coppice.batch.sweep_procedure(graph, {"one": {}}, extension, outputs={"normals": extension})
    assert_array_equal(by_pillow("png/one.normals.png")[0, 0], [128, 128, 255])
    assert_array_equal(coppice.read_image("exr/one.normals.exr")[0, 0], [0.5, 0.5, 1])


def test_depth_is_rendered_to_exr_and_to_millimetres():
    coppice.save(coppice.Shape(coppice.box_mesh((2, 2, 2))), "box.glb")
    render = "render box.glb --size 9x9 --target 0,0,0"
    command(f"{render} --eye 0,0,5.321 --depth d.exr --normals n.exr")
    command(f"{render} --eye 0,0,5.321 --depth d.png")
    assert coppice.read_image("d.exr")[4, 4] == pytest.approx(4.321)
    assert_allclose(coppice.read_image("n.exr")[4, 4], [0, 0, 1], atol=1e-3)
    assert by_pillow("d.png")[4, 4] == 4321 and by_pillow("d.png")[0, 0] == 0
    assert "65.535 m" in command(f"{render} --eye 0,0,70 --depth far.png").stderr
    assert by_pillow("far.png")[4, 4] == 0


def test_a_float_texture_keeps_its_colour_beside_an_opacity_map():
    coppice.write_image("color.exr", np.full((1, 1, 3), 0.5))
    coppice.write_image("mask.png", np.full((1, 1), 51, np.uint8))
    Path("a.mtl").write_text("newmtl a\nmap_Kd color.exr\nmap_d mask.png\n")
    Path("a.obj").write_text(
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
    )
    texture = coppice.load("a.obj").root.find(type=coppice.Shape).material.texture()
    assert_array_equal(texture.pixels[0, 0], [188, 188, 188, 51])
