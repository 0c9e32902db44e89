from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice

GRAPH = """<graph name="glass"><modules><module name="Files"/></modules>
<output><parameter name="geometry" type="Geometry::Geometry"/></output>
<nodes><node name="model" type="Files::ImportModel">
  <parameter name="file" value="a.glb"/><parameter name="variant" value="glass"/></node></nodes>
<connections><connection>
  <from node="model" socket="geometry"/><to node="outputs" socket="geometry"/>
</connection></connections></graph>"""


def test_the_extensions_are_arguments_attributes_and_slots() -> None:
    glass = coppice.PbrMaterial(transmission=1, ior=1.25, specular_color=(12.0, 1.0, 1.0))
    glass.sheen_color = (0.5, 0, 1)
    pixels = np.full((1, 1, 3), 7, np.uint8)
    glass.set_texture("clearcoat-normal", coppice.Texture(pixels))
    data = coppice.save_to_memory(coppice.Shape(coppice.box_mesh(), glass), "a.glb")
    for each in (data, data.replace(b"COPPICE_scene\":", b"UNKNOWN_scene\":")):
        back = coppice.load_from_memory(each, "a.glb").root.find(type=coppice.Shape).material
        assert (back.transmission, back.ior, back.metallic) == (1, 1.25, 0)
        assert_allclose(back.specular_color, (12, 1, 1))
        assert_allclose(back.sheen_color, (0.5, 0, 1))
        assert_array_equal(back.texture("clearcoat-normal").pixels, pixels)


def test_variants_are_defined_switched_and_saved(tmp_path: Path) -> None:
    white, red = coppice.PbrMaterial(), coppice.PbrMaterial((1, 0, 0))
    shape = coppice.Shape(coppice.box_mesh(), white)
    shape.variants = {"red": red, "stock": None}
    assert shape.variants == {"red": red, "stock": None}
    assert shape.selected_variant() is None
    shape.select_variant("red")
    assert shape.material is red and shape.selected_variant() == "red"
    shape.select_variant(None)
    assert shape.material is white

    coppice.save(shape, tmp_path / "a.glb")
    root = coppice.load(tmp_path / "a.glb", variant="red").root
    assert root.variant_names() == ["red", "stock"]
    assert_allclose(root.find(type=coppice.Shape).material.color, (1, 0, 0, 1))
    with pytest.raises(coppice.Error, match="'pink'.*'red', 'stock'"):
        coppice.load(tmp_path / "a.glb", variant="pink")
    with pytest.raises(TypeError, match="names to materials"):
        shape.variants = {"red": 1}


def test_a_graph_imports_a_variant(tmp_path: Path) -> None:
    shape = coppice.Shape(coppice.box_mesh())
    shape.variants = {"glass": coppice.PbrMaterial(transmission=0.5)}
    coppice.save(shape, tmp_path / "a.glb")
    (tmp_path / "a.xml").write_text(GRAPH)
    imported = coppice.load(tmp_path / "a.xml").root.find(type=coppice.Shape)
    assert imported.material.transmission == 0.5
