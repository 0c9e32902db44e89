import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import coppice
from coppice.batch._pictures import device_of_worker

PRELUDE = """
import multiprocessing, os, sys, threading
import coppice
scene = coppice.Scene()
scene.add(coppice.Shape(coppice.sphere_mesh()))
def total(renderer=coppice):
    return int(renderer.render(scene, size=(256, 256)).color.sum())
def in_child(action):
    child = os.fork()
    if child == 0:
        action()
        sys.exit(0)  # With all that the interpreter and the libraries do at exit.
    assert os.waitpid(child, 0)[1] == 0
"""


def has_opengl():
    try:
        return bool(coppice.Renderer("opengl"))
    except coppice.Error as error:
        if "COPPICE_WITH_OPENGL" not in str(error):
            raise
        return False


needs_opengl = pytest.mark.skipif(not has_opengl(), reason="built without OpenGL")


def apart(script, **variables):
    """In a new process, which has loaded no driver."""
    subprocess.run([sys.executable, "-Bc", PRELUDE + textwrap.dedent(script)], check=True,
                   timeout=200, env=os.environ | {"COPPICE_DEVICE": ""} | variables)


def test_the_argument_beats_the_variable(crate_scene, monkeypatch):
    monkeypatch.setenv("COPPICE_DEVICE", "tpu")
    for wrong, words in [
        (coppice.Renderer, "COPPICE_DEVICE=tpu"),
        (lambda: coppice.render(crate_scene, device="cuda"), "cpu, gpu, gpu:N and opengl"),
        (lambda: coppice.Renderer("gpu", software=True), "'cpu'"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            wrong()
    assert coppice.Renderer(device="cpu").device.startswith("Coppice rasteriser")
    assert coppice.Renderer(software=True).device == coppice.Renderer("cpu").device
    assert coppice.render(crate_scene, size=(9, 9), device="cpu").color[4, 4, 0] == 255


@needs_opengl
def test_opengl_is_chosen_and_a_missing_gpu_is_counted():
    assert not coppice.Renderer("opengl").device.startswith("Coppice")
    count = coppice.gpu_count()
    with pytest.raises(coppice.Error, match=f"finds {count} GPU"):
        coppice.Renderer(f"gpu:{count}")


@pytest.mark.skipif(any(Path("/dev").glob("d[rx][ig]")), reason="the drivers must be asked")
def test_finding_no_gpu_loads_no_driver():
    apart("""
        assert total() > 0 and coppice.gpu_count() == 0
        maps = open("/proc/self/maps").read()
        assert not [name for name in ("libEGL", "libGL", "libOpenGL", "_dri.so") if name in maps]
        """, CUDA_VISIBLE_DEVICES="")


def test_local_workers_are_dealt_the_gpus(monkeypatch):
    def deal(chosen, gpus):
        return [device_of_worker(chosen, worker, lambda: gpus) for worker in (0, 1, 2, None)]

    monkeypatch.delenv("COPPICE_DEVICE", raising=False)
    assert deal(None, 2) == ["gpu:0", "gpu:1", "gpu:0", None]
    assert deal(None, 0) == [None] * 4
    assert deal("gpu:1", 2) == ["gpu:1"] * 4
    monkeypatch.setenv("COPPICE_DEVICE", "cpu")
    assert deal(None, 2) == [None] * 4
    assert deal("gpu", 3) == ["gpu:0", "gpu:1", "gpu:2", "gpu"]


def test_a_sweep_takes_a_device(crate_scene, monkeypatch):
    monkeypatch.setenv("COPPICE_DEVICE", "gpu:99")
    views = [coppice.View.framing(crate_scene, (9, 9))]
    with pytest.raises(coppice.UsageError, match="the choices"):
        coppice.batch.sweep_cameras(crate_scene, views, "out", workers=0, device="tpu")
    with pytest.raises(coppice.batch.BatchError, match="gpu:99"):
        coppice.batch.sweep_cameras(crate_scene, views, "out", workers=0, size=(9, 9))
    [item] = coppice.batch.sweep_cameras(crate_scene, views, "out", workers=1, size=(9, 9),
                                         device="cpu")
    assert coppice.read_image(Path("out", item["files"]["color"]))[4, 4, 0] == 255


def test_forked_workers_render_with_their_parents_renderer_and_procedures():
    apart("""
        rock = scene.add(coppice.ProceduralGroup(coppice.example_graph("rock")))
        kept = coppice.Renderer("cpu")
        def draw(seed):
            total(kept)
            rock.set({"seed": seed})
            return total(kept)
        expected = [draw(seed) for seed in (1, 2, 3)]
        assert len(set(expected)) == 3
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map_async(draw, [1, 2, 3]).get(100) == expected
        """)


def test_a_fork_waits_for_another_threads_render():
    apart("""
        kept, done = coppice.Renderer("cpu"), threading.Event()
        expected = total(kept)
        def keep_drawing():
            while not done.is_set():
                total(kept)
        threading.Thread(target=keep_drawing, daemon=True).start()
        def check():
            assert total(kept) == expected
        for _ in range(10):
            in_child(check)
        done.set()
        """)


@needs_opengl
def test_a_child_of_a_parent_with_opengl_draws_on_the_cpu_or_is_told_to_spawn():
    apart("""
        expected, kept = total(coppice.Renderer("cpu")), coppice.Renderer("opengl")
        before = total(kept)
        def check():
            assert total() == expected
            for wrong in (lambda: total(kept), lambda: coppice.Renderer("opengl")):
                try:
                    wrong()
                    os._exit(1)
                except coppice.Error as error:
                    assert "spawn" in str(error)
        in_child(check)
        assert total(kept) == before
        """)


@needs_opengl
def test_a_child_starts_opengl_if_its_parent_did_not():
    apart("""
        total(coppice.Renderer("cpu"))
        def check():
            assert total(coppice.Renderer("opengl")) > 0
        in_child(check)
        """)
