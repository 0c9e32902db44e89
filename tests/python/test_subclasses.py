import gc
import weakref

import numpy as np
import pytest

import coppice


class Crate(coppice.Transform):
    def __init__(self, mass=3):
        super().__init__(name="crate")
        self.mass = mass


def tagged(base, *arguments):
    instance = type("Tagged", (base,), {})(*arguments)
    instance.tag = base.__name__
    return instance


@pytest.fixture(autouse=True)
def collect_only_on_request():
    gc.disable()
    yield
    gc.enable()


def test_nodes_and_parts_keep_their_class_and_attributes():
    scene = coppice.Scene()
    material = tagged(coppice.PbrMaterial)
    material.set_texture("normal", tagged(coppice.Texture, np.zeros((1, 1, 3), np.uint8)))
    scene.add(Crate(7)).add(
        tagged(coppice.Shape, tagged(coppice.Mesh, np.eye(3), [[0, 1, 2]]), material))
    del material
    gc.collect()
    [crate] = scene.root.find_all(type=Crate)
    shape = scene.pick((1, 1, 1), (-1, -1, -1)).node
    assert crate.mass == 7 and shape.parents == [crate]
    parts = shape, shape.mesh, shape.material, shape.material.texture("normal")
    assert [part.tag for part in parts] == ["Shape", "Mesh", "PbrMaterial", "Texture"]


def test_a_node_keeps_its_state_through_a_move_and_in_a_path():
    scene = coppice.Scene()
    scene.add(Crate(1))
    path = coppice.reparent(scene.root.children[0].paths()[0], scene.add(coppice.Group()))
    gc.collect()
    assert scene.root.find("crate").mass == 1
    scene.root.find("crate").detach()
    gc.collect()
    assert path.node.mass == 1
    crate = weakref.ref(path.node)
    del path
    assert crate() is None

    top = Crate(2)
    path = coppice.NodePath(top.add(coppice.Group()))
    del top
    gc.collect()
    assert path.nodes[0].mass == 2


def test_an_instance_dies_at_once_with_its_last_holder():
    scene, shape = coppice.Scene(), coppice.Shape(coppice.box_mesh())
    scene.add(Crate()).add(Crate()).add(shape)
    crates = [weakref.ref(each) for each in scene.root.find_all(type=Crate)]
    scene.root.clear()
    assert [crate() for crate in crates] == [None, None] and shape.parents == []
    crate = weakref.ref(scene.add(Crate()))
    assert crate() is not None
    del scene
    assert crate() is None


def test_a_deep_chain_dies_without_recursion():
    top = Crate()
    last = weakref.ref(top)
    for _ in range(50_000):
        below, top = top, Crate()
        top.add(below)
    del top, below
    assert last() is None


@pytest.mark.parametrize("reference", [
    lambda scene, crate: scene, lambda scene, crate: crate.parents,
    lambda scene, crate: lambda: scene, lambda scene, crate: crate.paths(),
    lambda scene, crate: {"hit": scene.pick((0, 0, 9), (0, 0, -1))},
    lambda scene, crate: coppice.render(scene, size=(9, 9), ids=True),
])
def test_a_cycle_through_the_scene_is_collected_but_not_early(reference):
    scene = coppice.Scene()
    crate = scene.add(coppice.Group()).add(Crate(5))
    crate.add(coppice.Shape(coppice.box_mesh(), tagged(coppice.PbrMaterial))).material.owner = crate
    crate.back = reference(scene, crate)
    crate = weakref.ref(crate)
    gc.collect()
    assert scene.root.find("crate").mass == 5
    del scene
    assert crate() is not None
    gc.collect()
    assert crate() is None


def after_reading_labels(picture):
    assert picture.labels.objects
    return picture


@pytest.mark.parametrize("render", [
    lambda draw, *shot, **options: draw.render(*shot, **options),
    lambda draw, *shot, **options: after_reading_labels(draw.render(*shot, **options)),
    lambda draw, *shot, **options: draw.render(*shot, **options).labels.objects[0],
    lambda draw, *shot, **options: draw.render_stereo(*shot, baseline=1, ids=True, **options),
    lambda draw, scene, view, **options: draw.render_many(scene, [view], **options).labels,
])
def test_a_cycle_through_labels_is_collected_but_not_early(render):
    scene = coppice.Scene()
    crate = scene.add(Crate(5))
    crate.class_id = 1
    crate.add(coppice.Shape(coppice.box_mesh()))
    view = coppice.View(coppice.look_at((0, 0, 4), (0, 0, 0)))
    held = crate.back = render(coppice.Renderer("cpu"), scene, view, size=(8, 8), labels=True)
    crate = weakref.ref(crate)
    del scene
    gc.collect()
    assert crate().back is held
    del held
    gc.collect()
    assert crate() is None


def test_a_node_that_a_live_scene_shares_outlives_a_dead_cycle():
    scene, dead = coppice.Scene(), Crate()
    dead.add(scene.add(Crate(9)))
    dead.add(Crate()).owner = dead
    dead = weakref.ref(dead)
    gc.collect()
    assert dead() is None and scene.root.children[0].mass == 9
