import json
import os
import random
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal

import coppice
from coppice import batch
from coppice.batch import _sweep
from test_datasets import room_for

COUNT = 24
ALL = {"format": ["coco", "bop", "files"], "size": (48, 36), "ids": True}
SMALL = {"size": (16, 12), "workers": 0}
VIEW = coppice.View(coppice.look_at((0, 3, 3), (0, 0, 0)))


def build():
    scene = coppice.Scene()
    scene.add(coppice.Shape(coppice.plane_mesh((9, 9))))
    levels = scene.add(coppice.Transform(name="stand")).add(coppice.Lod())
    levels.add_level(coppice.Shape(coppice.sphere_mesh()), 20)
    levels.add_level(coppice.Shape(coppice.box_mesh()))
    levels.hysteresis = 0.9
    for color in np.eye(3):
        mat = scene.add(coppice.Transform((0, 0.05, 0), name="mat"))
        mat.add(coppice.Shape(coppice.plane_mesh((3, 3)), coppice.PbrMaterial(color)))
    heap = scene.add(coppice.Group(name="heap"))
    return scene, heap, [coppice.box_mesh((0.8, 0.3, 0.5)), coppice.cylinder_mesh(0.3, 0.3)]


def frame(state, seed):
    """Nodes come and go, several lie in one plane, and the level of detail changes."""
    scene, heap, meshes = state
    generator = np.random.default_rng(seed)
    for mat in scene.root.find_all("mat"):
        mat.visible = bool(generator.random() < 0.6)
    heap.clear()
    for kind in generator.integers(2, size=generator.integers(1, 8)):
        part = heap.add(coppice.Transform((random.uniform(-1, 1), 0.2, np.random.uniform(0, 1)),
                                          name=["brick", "puck"][kind], scale=(1.1, 1, 0.9)))
        part.set_rotation(generator.uniform(0, 6), "y")
        part.class_id = 1 + kind
        part.add(coppice.Shape(meshes[kind], coppice.PbrMaterial(generator.random(3))))
    scene.root.find("stand").translation = (0, 0.5, generator.uniform(-3, 1))
    return VIEW, {"parts": len(heap.children), "noise": generator.random(3)}


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes()
            for file in Path(folder).rglob("*") if file.is_file()}


def made(*arguments, **options):
    """How many frames a sweep makes."""
    calls = []
    batch.sweep_frames(*arguments, **options, progress=lambda done, _: calls.append(done))
    return calls[-1] - calls[0]


@pytest.fixture(scope="module")
def serial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serial")
    batch.sweep_frames(build, frame, COUNT, folder, workers=0, **ALL)
    return contents(folder)


def test_a_frame_is_what_a_writer_makes_of_a_new_scene(serial, renderer):
    with coppice.CocoWriter("coco") as coco, coppice.BopWriter("bop") as bop:
        for seed in range(COUNT):
            state = build()
            random.seed(seed)
            np.random.seed(seed)
            view, extras = frame(state, seed)
            picture = renderer.render(state[0], view, size=ALL["size"], depth=True, labels=True)
            coco.add(picture)
            bop.add(picture)
    assert contents(".") == {name: data for name, data in serial.items()
                             if name.startswith(("coco/", "bop/"))}
    last = json.loads(serial["manifest.json"])["items"][-1]
    assert last["values"] == {"parts": extras["parts"]} and last["seed"] == COUNT - 1
    for output, expected in [("noise", extras["noise"]), ("classes", picture.labels.classes)]:
        Path("array.npy").write_bytes(serial[last["files"][output]])
        assert_array_equal(np.load("array.npy"), expected)


def test_the_order_of_the_frames_changes_no_byte(serial, monkeypatch):
    produce = _sweep.produce_here
    monkeypatch.setattr(_sweep, "produce_here", lambda job, items: produce(job, items[::-1]))
    assert made(build, frame, 10, "out", workers=0, **ALL) == 10
    assert made(build, frame, COUNT, "out", workers=0, **ALL) == COUNT - 10
    assert contents("out") == serial


def test_a_killed_worker_is_replaced_and_a_deadly_frame_fails_alone():
    # Closures in a script that workers could not import, with no guard.
    script = f"""
import os, signal, coppice
from test_frames import ALL, build, frame
def dying_at(deadly):
    def dying(state, seed):
        if seed == deadly and not os.path.exists("cured"):
            os.kill(os.getpid(), signal.SIGKILL)
        return frame(state, seed)
    return dying
try:
    coppice.batch.sweep_frames(lambda: build(), dying_at(9), {COUNT}, "out", workers=2, **ALL)
except coppice.batch.BatchError as error:
    print(error.failures)
open("cured", "w").close()
for folder, count in [("out", 2), ("serial", 0)]:
    coppice.batch.sweep_frames(lambda: build(), dying_at(9), {COUNT}, folder, workers=count, **ALL)
"""
    run = run_script(script)
    assert run.stdout.strip() == "{'000009': 'each worker that tried it died'}"
    assert contents("out") == contents("serial")


def test_a_large_job_reaches_each_worker_which_builds_once():
    ballast = np.arange(50_000)

    def note_process():
        with open("builds", "a") as file:
            print(os.getpid(), ballast[-1], file=file)
        deadline = time.monotonic() + 60
        while len(Path("builds").read_text().splitlines()) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)

    def note_draw(_, seed, draw=random.random):
        return {"pid": os.getpid(), "draw": draw()}

    items = batch.sweep_frames(note_process, note_draw, 30, "out", workers=2)
    assert items[29]["values"]["draw"] == random.Random(29).random()
    workers = {f"{item['values']['pid']} 49999" for item in items}
    assert len(workers) == 2 and sorted(Path("builds").read_text().splitlines()) == sorted(workers)


def test_a_schedulers_workers_send_their_files_back(serial, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__OFFLOAD", "False")  # It would draw from `random`.
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1",
                           scheduler_kwargs={"dashboard_address": "127.0.0.1:0"})
    with cluster, Client(cluster) as client:
        batch.sweep_frames(build, frame, COUNT, "out", scheduler=client, **ALL)
    assert contents("out") == serial


def run_script(script):
    paths = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    return subprocess.run([sys.executable, "-B", "-"], input=script, text=True, timeout=120,
                          stdout=subprocess.PIPE, env=os.environ | {"PYTHONPATH": paths})


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_program_that_is_stopped_loses_no_frame(serial, stop):
    run = run_script(f"""
import os, signal, coppice
from test_frames import ALL, build, frame
signal.signal(signal.SIGINT, signal.default_int_handler)
coppice.batch.sweep_frames(build, frame, {COUNT}, "out", workers=2, **ALL,
                           progress=lambda done, _: done == 15 and os.kill(os.getpid(), {stop:d}))
""")
    assert run.returncode == -stop
    if stop == signal.SIGINT:
        assert len(json.loads(Path("out/coco/annotations.json").read_text())["images"]) == 15
        assert len(os.listdir("out/coco/images")) == 15
    assert made(build, frame, COUNT, "out", workers=0, **ALL) == COUNT - 15
    assert contents("out") == serial


@pytest.mark.parametrize("room", [1000, 9000])  # A picture does not fit, or in time the journal.
def test_a_full_disk_loses_no_frame(serial, room):
    batch.sweep_frames(build, frame, 1, "out", workers=0, **ALL)
    counts, limit = [], room_for(room)

    def fill_disk(done, _):
        counts.append(done)
        if done == 3:
            limit.__enter__()

    try:
        with pytest.raises(coppice.Error, match="cannot be written: File too large"):
            batch.sweep_frames(build, frame, COUNT, "out", workers=0, progress=fill_disk, **ALL)
    finally:
        limit.__exit__(None, None, None)
    assert made(build, frame, COUNT, "out", workers=0, **ALL) == COUNT - counts[-1]
    assert contents("out") == serial


def test_missing_and_damaged_files_are_made_again():
    options = {"format": "bop", **SMALL}
    batch.sweep_frames(build, frame, 4, "out", **options)
    before = contents("out")
    for name in ["train/000000/mask/000001_000000.png", "camera.json", "models/obj_000001.ply"]:
        os.remove(f"out/{name}")
    Path("out/train/000000/rgb/000002.png").write_bytes(b"retouched")
    with pytest.warns(coppice.CoppiceWarning, match="000002.png had been changed"):
        assert made(build, frame, 4, "out", **options) == 2
    assert [data for name, data in contents("out").items() - before.items()] == [b"retouched"]


def test_a_change_is_refused_unless_the_user_says_what_to_do():
    def lifted(height, log):
        def lift(state, seed):
            log.append(seed)
            state[1].user_data = {"height": height["value"]}
            return frame(state, seed)
        return lift

    log = []
    same = lifted({"value": 1}, log)
    assert [made(build, same, count, "out", **SMALL) for count in (2, 3)] == [2, 1]
    assert log == [0, 1, 2] and made(build, lifted({"value": 1}, []), 3, "out", **SMALL) == 0
    before, other = contents("out"), lifted({"value": 2}, [])
    for function, options, words in [
        (other, {}, r"the frame function \(in `height\['value'\]`\) changed since the 3 .*'keep'"),
        (same, {"seed": 1}, "the seed"),
        (same, {"samples": 1, "if_changed": "keep"}, "the option samples"),
        (same, {"class_names": {1: "a"}}, "a writer's option"),
    ]:
        with pytest.raises(coppice.Error, match=words):
            batch.sweep_frames(build, function, 3, "out", **SMALL, **options)
    assert contents("out") == before
    assert made(build, other, 4, "out", if_changed="keep", **SMALL) == 1
    assert made(build, frame, 2, "out", if_changed="redo", format="bop", **SMALL) == 2
    batch.sweep_frames(build, frame, 2, "new", format="bop", **SMALL)
    assert contents("out") == contents("new")


def test_a_ready_scene_gives_several_pictures_a_frame(crate_scene):
    crate_scene.root.find("holder").class_id = 1
    crate_scene.add(coppice.Transform((3, 0, 6))).add(coppice.PerspectiveCamera(name="eye"))

    def two(scene, seed):
        noisy = coppice.render(scene, size=(8, 8), depth=True, labels=True).with_depth_noise(seed)
        return [] if seed % 3 == 1 else [scene.root.find("eye"), noisy]

    items = batch.sweep_frames(crate_scene, two, 3, "out", **SMALL)
    images = json.loads(Path("out/annotations.json").read_text())["images"]
    assert [(each["id"], each["width"]) for each in images] == [(0, 16), (1, 8), (4, 16), (5, 8)]
    assert coppice.read_image(Path("out", items[2]["files"]["depth.0"]))[6, 8] == 5000
    seeds = [item["seed"] for item in batch.sweep_frames(crate_scene, two, 3, "b", seed=1, **SMALL)]
    assert len({*seeds, 0, 1, 2}) == 6


def test_a_failing_function_is_named_and_not_tried_for_ever():
    with pytest.raises(batch.BatchError, match=r"1 of 4 .*000002: ZeroDiv.*test_frames.py, line"):
        batch.sweep_frames(build, lambda state, seed: 1 / (seed - 2) and VIEW, 4, "a", **SMALL)
    assert len(json.loads(Path("a/annotations.json").read_text())["images"]) == 3
    with pytest.raises(batch.BatchError, match="10 of 10 .*not None"):
        batch.sweep_frames(build, lambda state, seed: None, 10_000, "b", **SMALL)
    assert made(build, frame, 1, "b", **SMALL) == 1


def test_mistakes_are_named(crate_scene):
    node = crate_scene.root

    def grow(state, seed):
        shots = frame(state, 0)
        state[1].children[0].scale = 1 + seed
        return shots

    os.makedirs("photos/images/mine")
    batch.sweep_cameras(crate_scene, [VIEW], "views", **SMALL)
    for arguments, options, words in [
        ((build, frame, 2.5, "a"), {}, "count is a whole number"),
        ((build, frame, 2, "a"), {"format": "yolo"}, "'yolo'"),
        ((build, frame, 2, "a"), {"class_names": ["bolt"]}, "class_names"),
        ((build, frame, 2, "a"), {"sise": (1, 1)}, "'sise'"),
        ((build, frame, 2, "photos"), {}, "images.*not the sweep's own"),
        ((build, frame, 2, "views"), {}, "another kind of sweep"),
        ((crate_scene, lambda *_: node, 2, "a"), {}, "uses a Group.*copy"),
        ((build, lambda *_: node, 2, "a"), {"workers": 1}, "Group cannot be pickled.*`build`"),
        ((lambda: {}["x"], frame, 2, "a"), {}, "cannot be built: KeyError"),
        ((lambda: 5, lambda *_: VIEW, 2, "a"), {}, "gave 0 scenes"),
        ((build, grow, 9, "b"), {"format": "bop"}, "frame 00000.*rigid"),
        ((build, lambda _, seed: [VIEW] * (seed + 1), 2, "c"), {}, "equally many"),
    ]:
        with pytest.raises(coppice.Error, match=words):
            batch.sweep_frames(*arguments, **SMALL | options)


def test_the_manifest_takes_little_memory_and_is_written_in_linear_time():
    def written():
        return int(Path("/proc/self/io").read_text().split()[3])

    tracemalloc.start()
    try:
        costs = []
        for count in (100, 1000):
            tracemalloc.reset_peak()
            before = written()
            batch.sweep_frames(dict, lambda *_: [], count, str(count), format="files", workers=0)
            costs.append((written() - before, tracemalloc.get_traced_memory()[1]))
    finally:
        tracemalloc.stop()
    assert costs[1][0] < 11 * costs[0][0]
    assert (costs[1][1] - costs[0][1]) / 900 < 1500  # Bytes a frame.
