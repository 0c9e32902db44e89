import numpy as np
import pytest
from numpy.testing import assert_array_equal

import coppice

ABOVE = coppice.View(coppice.look_at((0, 9, 0.1), (0, 0, 0)))
SMALL = {"size": (33, 33), "samples": 1}


@pytest.fixture
def yard():
    """A box over a floor, whose middle it shades from a bulb at (2, 2, 0)."""
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((8, 8))))
    scene.add(coppice.Transform((1, 1, 0))).add(coppice.Shape(coppice.box_mesh((0.5, 0.5, 0.5))))
    return scene


def test_a_bulb_casts_shadows_if_asked_or_forced(yard, renderer):
    bulb = yard.add(coppice.Transform((2, 2, 0))).add(coppice.PointLight(casts_shadows=True))
    asked = renderer.render(yard, ABOVE, **SMALL).color
    assert asked[16, 16, 0] == 0
    bulb.casts_shadows = False
    assert renderer.render(yard, ABOVE, **SMALL).color[16, 16, 0] > 100
    assert_array_equal(renderer.render(yard, ABOVE, force_shadows=True, **SMALL).color, asked)


def test_running_out_of_shadow_maps_is_a_warning(yard, renderer):
    for _ in range(131):
        yard.add(coppice.Transform((0, 50, 0))).add(coppice.PointLight(casts_shadows=True))
    with pytest.warns(coppice.CoppiceWarning, match="3 lights cast no shadow"):
        assert len(renderer.render(yard, ABOVE, **SMALL).warnings) == 1
    with pytest.warns(coppice.CoppiceWarning, match="3 lights cast no shadow"):
        renderer.render_many(yard, [ABOVE, ABOVE], **SMALL)


def test_a_fitted_exposure_can_be_used_again(yard, renderer):
    yard.add(coppice.DirectionalLight((0, -1, 0), intensity=400))
    fitted = renderer.render(yard, ABOVE, exposure="auto", **SMALL)
    assert fitted.exposure == pytest.approx(1 / 400, rel=0.04)
    again = renderer.render(yard, ABOVE, exposure=fitted.exposure, **SMALL)
    assert_array_equal(again.color, fitted.color)
    many = renderer.render_many(yard, [ABOVE], exposure="auto", **SMALL)
    assert many.exposure == many[0].exposure == fitted.exposure


def test_the_panorama_turns(renderer):
    halves = np.zeros((4, 8, 3), np.float32)
    halves[:, 4:] = 1
    east = coppice.View(coppice.look_at((0, 0, 0), (1, 0, 0)))
    seen = [renderer.render(coppice.Scene(), east, environment=halves, show_environment=True,
                            environment_rotation=angle, **SMALL).color[16, 16, 0]
            for angle in (0, np.pi)]
    assert seen == [255, 0]


@pytest.mark.parametrize("option, value", [
    ("exposure", "bright"), ("bloom", -1), ("occlusion_radius", -1)])
def test_wrong_options_are_refused(yard, renderer, option, value):
    with pytest.raises(coppice.UsageError, match=option.replace("_", " ")):
        renderer.render(yard, **{option: value})
