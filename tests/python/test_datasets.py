"""tests/datasets has the formats' details, and tests/oracles what other programs make of them."""

import json
import resource
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import coppice


@contextmanager
def room_for(size):
    """No file can grow past this size."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def picture(crate_scene, renderer):
    crate_scene.root.find("holder").class_id = 4
    return renderer.render(crate_scene, size=(40, 30), depth=True, labels=True)


def test_a_writer_closes_with_its_block_and_takes_noisy_depth(picture):
    noisy = picture.with_depth_noise(1, sigma=0.05)
    with pytest.raises(KeyError), coppice.CocoWriter("out", {4: "crate"}, jpeg=True) as writer:
        assert [writer.add(picture), writer.add(noisy), len(writer)] == [0, 1, 2]
        raise KeyError
    coco = json.loads(Path("out/annotations.json").read_text())
    assert [category["name"] for category in coco["categories"]] == ["crate"]
    assert coco["annotations"][1]["bbox"] == list(picture.labels.objects[0].visible_box)
    assert Path("out/images/000001.jpg").read_bytes().startswith(b"\xff\xd8")
    assert np.abs(coppice.read_image("out/depth/000001.png") - 1000 * noisy.depth).max() < 0.501


def test_a_full_disk_loses_no_frame(picture):
    writer = coppice.BopWriter("out")
    for _ in range(20):
        writer.add(picture)
    with room_for(100), pytest.raises(coppice.Error, match="000020.png: cannot be written"):
        writer.add(picture)
    with room_for(1000):
        with pytest.raises(coppice.Error, match="scene_camera.json: cannot be written"):
            writer.close()
        del writer
    assert not list(Path("out").rglob("*.json")) and not list(Path("out").rglob("*.part"))
    with coppice.BopWriter("out", append=True) as writer:
        assert writer.add(picture) == 20
    assert len(json.loads(Path("out/train/000000/scene_gt.json").read_text())) == 21


def test_mistakes_are_named(crate_scene, renderer):
    for wrong, words in [
        (lambda: coppice.CocoWriter("a").add(renderer.render(crate_scene, size=(8, 8))), "labels"),
        (lambda: coppice.CocoWriter("a", classes=["bolt"]), "class ids, and not 'bolt'"),
        (lambda: coppice.BopWriter("a", {0: "floor"}), "start at 1"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            wrong()
