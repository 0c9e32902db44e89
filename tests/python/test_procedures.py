import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import coppice


@pytest.fixture
def box(graphs):
    return coppice.Procedure(graphs / "box.xml")


def test_the_tables_are_listed(box):
    steps = box.inputs["steps"]
    assert (steps.type, steps.default, steps.minimum, steps.maximum, steps.description) == (
        "Maths::Integer", 0, -5, 200, "Metres.")
    assert box.inputs["kind"].choices == ["oak", "fir"]
    assert list(box.outputs)[:2] == ["box", "size"]


def test_values_go_in_and_come_out(box):
    image = np.linspace(0, 1, 6, dtype=np.float32).reshape(2, 3)
    result = box.run({"size": np.array([2, 4, 6]), "steps": np.int64(1), "flag": True,
                      "tint": (1, 0.5, 0), "kind": "fir", "map": image}, time=1)
    assert_array_equal(result["size"], [4, 6, 8])
    assert_array_equal(result["box"].bounds, [[-2, -3, -4], [2, 3, 4]])
    assert_array_equal(result["tint"], [1, 0.5, 0, 1])
    assert_array_equal(result["map"], image)
    assert (result["share"], result["flag"], result["kind"]) == (0.1, True, "fir")
    assert box.run({"paint": result["paint"]})["paint"].type == "Geometry::Material"
    assert list(box.run({"size": "1,1,1"}, outputs=["size"])) == ["size"]


def test_geometry_goes_in_and_out_as_arrays(box):
    cube = box.run({"size": 2})["box"]
    assert sorted(map(tuple, cube.positions)) == sorted(
        (x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1))
    assert [len(face) for face in cube.faces] == [4] * 6
    assert cube.meshes()[0].triangles.shape == (12, 3)

    house = coppice.Geometry([[0, 0, 0], [2, 0, 0], [2, 1, 0], [0, 1, 0], [1, 2, 0]],
                             [[0, 1, 2, 3], [3, 2, 4]])
    assert box.run({"extra": house})["extra"] == house != cube
    assert house.to_nodes().contents()["triangles"] == 3
    assert len(box.run({"extra": coppice.box_mesh()})["extra"].positions) == 8
    assert coppice.Geometry(np.zeros((5, 3))).points.shape == (5, 3)
    with pytest.raises(coppice.Error):
        coppice.Geometry(np.zeros((3, 3)), np.array([[0, 1, 3]]))


def test_instances_stay_instances():
    fence = coppice.Procedure(coppice.example_graph("fence")).run()["geometry"]
    placed = sum(fence.kit[pick].to_nodes().contents()["triangles"] for pick in fence.picks)
    own = sum(len(face) - 2 for face in fence.faces)
    assert len(fence.instances) > len(fence.kit) > 0
    assert fence.to_nodes().contents()["triangles"] == placed + own
    assert all(len(values) == len(fence.positions) for values in fence.attributes().values())


@pytest.mark.parametrize("inputs, words", [
    ({"step": 1}, "did you mean 'steps'"),
    ({"steps": 1.5}, "1.5"),
    ({"steps": 2**40}, "steps"),
    ({"steps": 201}, "200"),
    ({"size": (1, 2)}, r"\(1, 2\) is not a Maths::Vector"),
    ({"size": None}, "None is not"),
    ({"kind": "ash"}, "ash"),
])
def test_a_wrong_input_is_named(box, inputs, words):
    with pytest.raises(coppice.UsageError, match=words):
        box.run(inputs)


@pytest.mark.parametrize("outputs, words", [(["bax"], "'bax' is not one of 'box'"), ([], "None")])
def test_wrong_outputs_are_refused(box, outputs, words):
    with pytest.raises(coppice.UsageError, match=words):
        box.run(outputs=outputs)


def test_a_node_that_fails_is_named(box):
    with pytest.raises(coppice.NodeError) as caught:
        box.run({"steps": -5})
    assert caught.value.node == "box" and caught.value.file.endswith("box.xml")


def test_a_group_follows_its_inputs_and_is_saved_with_them(graphs):
    scene = coppice.Scene()
    group = scene.add(coppice.ProceduralGroup(graphs / "box.xml", {"size": 2}))
    assert_allclose(group.world_bounds()[1], [1, 1, 1])
    group.set({"steps": 2})
    assert_allclose(group.result["size"], [4, 4, 4])
    coppice.save(scene.root, "a.glb")
    loaded = coppice.load("a.glb").root.find(type=coppice.ProceduralGroup)
    loaded.set(time=2)
    assert_allclose(loaded.local_bounds()[1], [3, 3, 3])


def test_ctrl_c_ends_a_run_during_which_other_threads_go_on(graphs):
    endless = coppice.Procedure(graphs / "endless.xml")
    interrupter = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        interrupter.start()
        endless.run()


@pytest.mark.parametrize("call", [
    "scene.pick((0, 0, 9), (0, 0, -1))", "endless.run()", "coppice.render(scene, size=(64, 64))"])
def test_a_daemon_thread_does_not_spoil_the_exit(graphs, call):
    script = f"""
import threading, time, coppice
scene, endless = coppice.Scene(), coppice.Procedure({str(graphs / "endless.xml")!r})
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0


@pytest.mark.parametrize("call", [
    lambda scene: coppice.render(scene, size=(64, 64)),
    lambda scene: coppice.save(scene.root, "b.glb"),
    lambda scene: coppice.load(Path("a.glb")),
    lambda scene: scene.pick((0, 0, 9), (0, 0, -1)),
])
def test_long_calls_release_the_lock(call):
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.sphere_mesh(segments=600, rings=300)))
    coppice.save(scene.root, "a.glb")
    gate, passed = threading.Lock(), []
    gate.acquire()
    waiter = threading.Thread(target=lambda: passed.append(gate.acquire()))
    waiter.start()
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The other thread now runs only if this one lets go.
    try:
        gate.release()
        for _ in range(200):  # On a busy machine it may take some chances.
            if not passed:
                call(scene)
        assert passed
    finally:
        sys.setswitchinterval(usual)
        waiter.join()


def test_the_cache_keeps_to_its_budget(box):
    coppice.clear_cache()
    coppice.set_cache_budget(20_000)
    try:
        for size in range(1, 100):
            box.run({"size": (size, 1, 1)})
        assert 10_000 < coppice.cache_bytes() <= 20_000
        coppice.clear_cache()
        assert coppice.cache_bytes() == 0
    finally:
        coppice.set_cache_budget(1 << 30)
