from pathlib import Path

import pytest

import coppice

GRAPHS = Path(__file__).parent / "graphs"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def renderer():
    return coppice.Renderer()


@pytest.fixture
def graphs():
    return GRAPHS


@pytest.fixture
def crate_scene():
    """A red cube with a side of 2, whose centre is at x = 3."""
    scene = coppice.Scene()
    holder = scene.add(coppice.Transform((3, 0, 0), name="holder"))
    holder.add(coppice.Shape(coppice.box_mesh((2, 2, 2)), coppice.UnlitMaterial((1, 0, 0)),
                             name="crate"))
    return scene
