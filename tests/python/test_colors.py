import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import coppice

ORANGE = [1, ((128 / 255 + 0.055) / 1.055) ** 2.4, 0]


def assigned(owner, name):
    def assign(color):
        setattr(owner, name, color)
        return getattr(owner, name)
    return assign


def background(color):
    pixel = coppice.render(coppice.Scene(), size=(1, 1), background=color).color[0, 0]
    return coppice.UnlitMaterial(pixel).color


def procedure_input(color):
    Path("same.xml").write_text("""<graph name="same"><modules><module name="Maths"/></modules>
        <input><parameter name="color" type="Maths::Color"/></input>
        <output><parameter name="color" type="Maths::Color"/></output>
        <connections><connection><from node="inputs" socket="color"/>
          <to node="outputs" socket="color"/></connection></connections></graph>""")
    return coppice.Procedure("same.xml").run({"color": color})["color"]


SURFACES = [
    lambda color: coppice.PbrMaterial(color).color,
    lambda color: coppice.UnlitMaterial(color).color,
    lambda color: coppice.PhongMaterial(color).diffuse,
    lambda color: coppice.PhongMaterial(specular=color).specular,
    lambda color: coppice.Text("a", color=color).color,
    lambda color: coppice.HighlightGroup(color).color,
    lambda color: coppice.Fog(color).color,
    lambda color: coppice.PointSet([[0, 0, 0]], [color]).colors[0],
    lambda color: coppice.Mesh(np.eye(3), [[0, 1, 2]], colors=[color] * 3).colors[0],
    assigned(coppice.PbrMaterial(), "color"), assigned(coppice.PhongMaterial(), "specular"),
    background,
]
LIGHTS = [
    lambda color: coppice.PbrMaterial(emissive=color).emissive,
    lambda color: coppice.PhongMaterial(emissive=color).emissive,
    lambda color: coppice.PointLight(color=color).color,
    lambda color: coppice.SpotLight(color=color).color,
    assigned(coppice.PbrMaterial(), "emissive"), assigned(coppice.DirectionalLight(), "color"),
    procedure_input,
]


@pytest.mark.parametrize("through", SURFACES)
def test_a_surfaces_colour_from_0_to_255_is_srgb(through):
    whole = 255, 128, 0
    for given in whole, [255.0, 128.0, 0.0], np.array(whole), np.uint8(whole):
        assert_allclose(through(given)[:3], ORANGE, rtol=1e-5)
    assert_allclose(through((1, 0, 1))[:3], [1, 0, 1])
    for doubtful in (2, 2, 2), (300, 0, 0), (200, -1, 0), (127.5, 0, 0):
        with pytest.raises(coppice.UsageError, match="from 0 to 1.*uint8"):
            through(doubtful)


@pytest.mark.parametrize("through", LIGHTS)
def test_a_lights_colour_may_pass_1(through):
    for linear in (5, 2, 0), (255.0, 128.0, 0.0), (1000, 0, 0):
        assert_allclose(through(linear)[:3], linear)
    assert_allclose(through(np.uint8([255, 128, 0]))[:3], ORANGE, rtol=1e-5)
    with pytest.raises(coppice.UsageError, match="floats.*uint8"):
        through((255, 128, 0))


@pytest.mark.parametrize("given, linear", [
    ((255, 0, 0, 51), (1, 0, 0, 0.2)), ((255, 0, 0, 0.2), (1, 0, 0, 0.2)),
    ((255, 0, 0, 1), (1, 0, 0, 1)), ((0, 0, 0, 255), (0, 0, 0, 1)),
    (np.uint8([255, 0, 0, 1]), (1, 0, 0, 1 / 255)), ((1.5, 1, 0), (1.5, 1, 0, 1)),
])
def test_alpha_has_the_scale_that_was_meant(given, linear):
    assert_allclose(coppice.PbrMaterial(given).color, linear, rtol=1e-6)


def test_the_rows_of_an_array_have_one_scale():
    colors = coppice.PointSet(np.zeros((2, 3)), [[255, 0, 0], [1, 0, 0]]).colors
    assert_allclose(colors[:, 0], [1, 1 / 255 / 12.92], rtol=1e-5)


def test_the_command_refuses_a_colour_input_from_0_to_255(graphs):
    def run(color):
        return subprocess.run(["coppice", "run", graphs / "box.xml", "--set", "tint=" + color],
                              capture_output=True, text=True)

    assert run("255,128,0").returncode == 2 and "#rrggbb" in run("255,128,0").stderr
    assert "tint = 255,128,0" in run("255.0,128,0").stdout and "tint = 5,2,0" in run("5,2,0").stdout


def test_attenuation_is_no_colour():
    assert_allclose(assigned(coppice.PointLight(), "attenuation")((1, 20, 200)), [1, 20, 200])
