"""A sweep of frames goes on from what it finds in its folder, and spares what is not its own."""

import json
import os
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest

import coppice
from coppice import batch
from coppice.batch import _sweep
from test_frames import SMALL, VIEW, contents, made

BOTH = {"format": ["coco", "bop"], **SMALL}


def build():
    scene = coppice.Scene()
    box = scene.add(coppice.Transform(name="box"))
    box.add(coppice.Shape(coppice.box_mesh()))
    box.class_id = 1
    return scene, box


def frame(state, seed):
    state[1].set_rotation(seed % 7, "y")
    return VIEW, {"seed": np.array([seed])}


def read(file):
    return json.loads(Path(file).read_text())


def image_ids(folder):
    return [image["id"] for image in read(f"{folder}/annotations.json")["images"]]


def put(file):
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_bytes(b"mine")


def test_the_users_files_survive_a_failed_build_and_a_redo():
    with pytest.raises(coppice.Error, match="cannot be built"):
        batch.sweep_frames(lambda: 1 / 0, frame, 2, "out", **BOTH)
    mine = ["bop/models/part.obj", "coco/images/000000.txt", "bop/train/notes", "arrays/a.npy"]
    for name in mine:
        put(f"out/{name}")
    assert made(build, frame, 3, "out", **BOTH) == 3
    assert made(build, frame, 2, "out", seed=1, if_changed="redo", **BOTH) == 2
    batch.sweep_frames(build, frame, 2, "new", seed=1, **BOTH)
    assert contents("out") == contents("new") | dict.fromkeys(mine, b"mine")


@pytest.mark.parametrize("name", ["bop/models/obj_000001.ply", "coco/images/000001.png",
                                  "bop/train/000000/mask/000001_000000.png",
                                  "arrays/000001.seed.npy"])
def test_a_file_in_the_way_is_refused(name):
    with pytest.raises(coppice.Error, match="cannot be built"):
        batch.sweep_frames(lambda: 1 / 0, frame, 2, "out", **BOTH)
    put(f"out/{name}")
    before = contents("out")
    with pytest.raises(coppice.Error, match=f"{name}: this is not the sweep's own"):
        batch.sweep_frames(build, frame, 2, "out", if_changed="redo", **BOTH)
    assert contents("out") == before


@pytest.mark.parametrize("name, options", [
    ("coco/annotations.json", {}),
    ("bop/models/obj_000001.ply", {"seed": 1}),
    ("coco/images/000001.png", {"seed": 1}),
])
def test_an_edited_file_is_set_aside(name, options):
    batch.sweep_frames(build, frame, 2, "out", **BOTH)
    put(f"out/{name}")
    with pytest.warns(coppice.CoppiceWarning, match=f"{name} had been changed"):
        batch.sweep_frames(build, frame, 3, "out", if_changed="redo", **BOTH, **options)
    batch.sweep_frames(build, frame, 3, "new", **BOTH, **options)
    assert [data for _, data in contents("out").items() - contents("new").items()] == [b"mine"]


@pytest.mark.parametrize("format, writer", [("coco", coppice.CocoWriter),
                                            ("bop", coppice.BopWriter)])
def test_pictures_that_a_writer_has_appended_are_spared(format, writer):
    options = {"format": format, **SMALL}
    batch.sweep_frames(build, frame, 2, "out", **options)
    with writer("out", append=True) as appending:
        appending.add(coppice.render(build()[0], VIEW, size=(8, 8), depth=True, labels=True))
    appended = contents("out")
    assert made(build, frame, 2, "out", **options) == 0
    before = contents("out")
    assert {name for name, _ in before.items() ^ appended.items()} == {".annotations.sha256"}
    for count, more in [(3, {}), (2, {"seed": 1, "if_changed": "redo"})]:
        with pytest.raises(coppice.Error, match="000002.*not the sweep's own"):
            batch.sweep_frames(build, frame, count, "out", **options, **more)
    assert contents("out") == before


@pytest.mark.parametrize("hidden", [".records", ".checksums"])
def test_a_smaller_count_keeps_all_frames_though_hidden_files_are_gone(hidden):
    batch.sweep_frames(build, frame, 5, "out", **SMALL)
    before = contents("out")
    shutil.rmtree(f"out/{hidden}")
    with pytest.raises(coppice.Error, match="cannot be built"):
        batch.sweep_frames(lambda: 1 / 0, frame, 2, "out", if_changed="keep", **SMALL)
    assert image_ids("out") == [0, 1, 2, 3, 4]
    assert len(batch.sweep_frames(build, frame, 2, "out", if_changed="keep", **SMALL)) == 2
    assert contents("out") == before


def test_splits_share_a_folder_and_each_is_redone_alone():
    def of_train():
        return {name: data for name, data in contents("out").items()
                if "test" not in name and name != ".annotations.sha256"}

    batch.sweep_frames(build, frame, 3, "out", **BOTH)
    before, test = of_train(), {"split": "test", **BOTH}
    assert [made(build, frame, count, "out", seed=1, **test) for count in (1, 2)] == [1, 1]
    assert list(read("out/bop/test/000000/scene_gt.json")) == ["0", "1"]
    assert image_ids("out/coco.test") == [0, 1]
    items = batch.sweep_frames(build, frame, 1, "out", seed=2, if_changed="redo", **test)
    assert read("out/manifest.test.json")["items"] == items
    assert np.load(f"out/{items[0]['files']['seed']}") == items[0]["seed"] > 0
    assert of_train() == before and made(build, frame, 3, "out", split="train", **BOTH) == 0
    assert made(build, frame, 1, "out", seed=3, if_changed="redo", **BOTH) == 1
    assert made(build, frame, 1, "out", seed=2, **test) == 0


def test_old_failures_do_not_end_a_sweep():
    def rare(state, seed):
        return 1 / (seed % 2) and []

    for count in (24, 30):
        with pytest.raises(batch.BatchError, match=rf"{count // 2} of {count} items.*line \d+\)$"):
            batch.sweep_frames(dict, rare, count, "out", **SMALL)
    with pytest.raises(batch.BatchError, match="gave up at 000009.*, and 90 items were not tried"):
        batch.sweep_frames(dict, lambda *_: 1 / 0, 100, "never", **SMALL)


def test_a_build_that_kills_its_worker_ends_the_sweep():
    with pytest.raises(coppice.Error, match="died while it built the scene"):
        batch.sweep_frames(lambda: os.kill(os.getpid(), signal.SIGKILL), lambda *_: [], 10_000,
                           "out", workers=2)


@pytest.mark.parametrize("resumed", [True, False])
def test_a_frame_of_another_shape_is_named_and_can_be_mended(resumed, monkeypatch):
    def growing(state, seed):
        state[1].scale = 1 + (seed > 0)
        return frame(state, seed)

    def each_by_a_new_worker(job, items):
        for item in reversed(items[:2]):
            yield from produce(job, [item])

    produce = _sweep.produce_here
    with monkeypatch.context() as patch:
        if resumed:
            batch.sweep_frames(build, growing, 1, "out", **BOTH)
        else:
            patch.setattr(_sweep, "produce_here", each_by_a_new_worker)
        with pytest.raises(coppice.Error, match="frame 000001 differs from frame 000000: BOP"):
            batch.sweep_frames(build, growing, 2, "out", **BOTH)
    assert image_ids("out/coco") == [0] * resumed
    batch.sweep_frames(build, frame, 3, "out", if_changed="keep", **BOTH)
    batch.sweep_frames(build, frame, 3, "new", **BOTH)
    assert contents("out") == contents("new")


def test_numpy_keys_are_stored_and_an_odd_value_fails_its_frame_alone():
    values = [{np.int64(1): [{np.str_("b"): 2}]}, {(1, 2): 3}]
    with pytest.raises(batch.BatchError, match="1 of 2 .*000001.*cannot be written as JSON"):
        batch.sweep_frames(dict, lambda _, seed: {"a": values[seed]}, 2, "out", **SMALL)
    assert read("out/manifest.json")["items"][0]["values"] == {"a": {"1": [{"b": 2}]}}
