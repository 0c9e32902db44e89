import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal

import coppice
from coppice import batch

ROCK = coppice.example_graph("rock")
HUNDRED = batch.grid(seed=range(50), size=[1, 2.5], detail=[0])
HERE = {"workers": 0}


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def counting(sweep, *arguments, **options):
    """How many items a sweep makes in this process."""
    calls = []
    sweep(*arguments, **options, workers=0, progress=lambda done, total: calls.append(done))
    return calls[-1] - calls[0]


@pytest.fixture(scope="module")
def serial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serial")
    batch.sweep_procedure(ROCK, HUNDRED, folder, **HERE)
    return contents(folder)


@pytest.fixture
def box(graphs):
    return Path(shutil.copy(graphs / "box.xml", "."))


def test_the_serial_sweep_holds_what_the_procedure_makes(serial):
    items = json.loads(serial["manifest.json"])["items"]
    assert len(items) == len({serial[item["files"]["geometry"]] for item in items}) == 100
    assert items[15]["inputs"] == {"seed": 7, "size": 2.5, "detail": 0}
    coppice.Procedure(ROCK).run(items[15]["inputs"])["geometry"].save("rock.glb")
    assert serial["seed=7_size=2.5_detail=0.geometry.glb"] == Path("rock.glb").read_bytes()


def test_the_default_cluster_gives_the_serial_result(serial):
    # A script that workers could not import, with no guard.
    script = f"import coppice; coppice.batch.sweep_procedure({str(ROCK)!r}, {HUNDRED!r}, 'out')"
    subprocess.run([sys.executable, "-"], input=script, text=True, check=True, timeout=240)
    assert contents("out") == serial


@pytest.mark.parametrize("kill", [False, True])
def test_two_workers_at_an_address_give_the_serial_result(serial, kill):
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                           scheduler_kwargs={"dashboard_address": "127.0.0.1:0"})
    with cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        assert len(workers - {os.getpid()}) == 2

        def kill_half_way(done, total):
            if kill and done == total // 2:
                # The one that holds the job's data, if only one does.
                holders = client.run(lambda dask_worker: (len(dask_worker.data), os.getpid()))
                os.kill(max(holders.values())[1], signal.SIGKILL)

        coppice.set_cache_budget(0)
        try:
            batch.sweep_procedure(ROCK, HUNDRED, "out", scheduler=cluster.scheduler_address,
                                  progress=kill_half_way)
        finally:
            coppice.set_cache_budget(2**30)
        assert set(client.run(lambda: __import__("coppice").cache_bytes()).values()) == {0}
        assert len(workers & set(client.run(os.getpid).values())) == (1 if kill else 2)
    assert contents("out") == serial


def test_a_sweep_that_was_killed_goes_on_where_it_stopped(serial):
    script = f"""
import os, signal
from coppice import batch
batch.sweep_procedure({str(ROCK)!r}, {HUNDRED!r}, "out", workers=0,
                      progress=lambda done, _: done == 60 and os.kill(os.getpid(), signal.SIGKILL))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert counting(batch.sweep_procedure, ROCK, HUNDRED, "out") == 40
    assert contents("out") == serial


def test_only_what_is_missing_or_stale_is_made(box):
    def made(steps, **options):
        return counting(batch.sweep_procedure, box, batch.grid(steps=steps), "out",
                        **{"outputs": ["box"], **options})

    assert [made([1, 2, 3]), made([1, 2, 3]), made([0, 2]), made([0, 1, 2, 3])] == [3, 0, 1, 0]
    Path("out/steps=1.box.glb").unlink()
    Path("out/steps=2.box.glb").write_bytes(b"damaged")
    with pytest.warns(coppice.CoppiceWarning, match="steps=2.box.glb had been changed"):
        assert made([1, 2, 3]) == 2
    layout = '<layout><position node="box" x="1" y="2"/></layout></graph>'
    box.write_text(box.read_text().replace("</graph>", layout))
    assert made([1, 2, 3]) == 0
    box.write_text(box.read_text().replace("1,2,3", "1,2,4"))
    assert [made([1, 2, 3]), made([1], outputs={"box": "gltf"})] == [3, 1]
    assert sorted(name for name in contents("out") if name.startswith("steps=1")) == [
        "steps=1.box.bin", "steps=1.box.gltf"]


def test_an_edited_output_is_kept_when_its_item_is_made_again(box):
    batch.sweep_procedure(box, [{}], "out", outputs=["box"], **HERE)
    before = contents("out")
    edits = [b"retouched", b"retouched again"]
    for edit in edits:
        Path("out/0000.box.glb").write_bytes(edit)
        with pytest.warns(coppice.CoppiceWarning, match="kept as .0000.box.glb"):
            batch.sweep_procedure(box, [{}], "out", outputs=["box"], **HERE)
    assert before.items() <= contents("out").items()
    batch.sweep_procedure(box, [{"size": (5, 5, 5)}], "out", outputs=["box"], **HERE)
    assert sorted(data for name, data in contents("out").items() if name not in before) == edits


def test_a_change_to_a_called_graph_or_a_model_is_noticed():
    Path("g.xml").write_text(
        """<graph><modules><module name="Files"/></modules>
        <input><parameter name="file" type="Core::File"/></input>
        <output><parameter name="out" type="Geometry::Geometry"/></output>
        <nodes><node name="n" type="Files::ImportModel"/></nodes><connections>
        <connection><from node="inputs" socket="file"/><to node="n" socket="file"/></connection>
        <connection><from node="n" socket="geometry"/><to node="outputs" socket="out"/></connection>
        </connections></graph>""")
    Path("top.xml").write_text(
        """<graph><output><parameter name="out" type="Geometry::Geometry"/></output>
        <nodes><node name="n" type="Core::Procedure"><parameter name="procedure" value="g.xml"/>
        <parameter name="file" value="a.obj"/></node></nodes><connections>
        <connection><from node="n" socket="out"/><to node="outputs" socket="out"/></connection>
        </connections></graph>""")
    counts = []
    Path("a.obj").write_text("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    for red in (1, 1, 0):
        Path("a.mtl").write_text(f"newmtl m\nKd {red} 0 1\n")
        counts += [counting(batch.sweep_procedure, "top.xml", [{}], "top"),
                   counting(batch.sweep_procedure, "g.xml", [{"file": Path("a.obj")}], "direct")]
    assert counts == [1, 1, 0, 0, 1, 1]
    assert coppice.load("top/0000.out.glb").root.find(type=coppice.Shape).material.color[0] == 0

    # The workers may read where the program may.
    os.mkdir("graphs")
    variants = [{"file": "../a.obj"}]
    with pytest.raises(batch.BatchError, match="a.obj"):
        batch.sweep_procedure(shutil.copy("g.xml", "graphs"), variants, "far", workers=1)
    coppice.allow_reading(".")
    assert batch.sweep_procedure("graphs/g.xml", variants, "far", workers=1)[0]["files"]


def test_a_folder_takes_one_sweep_at_a_time(box):
    def intrude(*_):
        batch.sweep_procedure(box, [], "out")

    with pytest.raises(coppice.Error, match="another sweep"):
        batch.sweep_procedure(box, [{}], "out", progress=intrude, **HERE)


def test_a_view_of_pages_does_not_depend_on_the_views_before_it(crate_scene):
    coppice.save(crate_scene, "page.glb")
    scene = coppice.Scene()
    for x in range(0, 16, 4):
        scene.add(coppice.Transform((x, 0, 0))).add(
            coppice.PagedGroup("page.glb", [[2, -1, -1], [4, 1, 1]], range=12))
    views = {f"at{x}": coppice.View(coppice.look_at((x, 0, 11), (x, 0, 0))) for x in (15, 3, 9)}
    options = {"size": (96, 32), "ids": True, **HERE}
    last = batch.sweep_cameras(scene, views, "all", **options)[-1]
    assert batch.sweep_cameras(scene, {"at9": views["at9"]}, "one", **options) == [last]
    assert {str(id_) for id_ in np.unique(np.load("one/at9.ids.npy"))} == {"0", *last["paths"]}
    assert len(last["paths"]) > 1


def test_values_side_files_warnings_and_pictures_are_recorded(box):
    with pytest.warns(coppice.CoppiceWarning, match="STL cannot hold .*2 of 2 items"):
        batch.sweep_procedure(box, [{}, {}], "stl", outputs={"box": "stl"}, **HERE)
    [item] = batch.sweep_procedure(
        box, [{"size": np.array([2, 2, 2])}], "out", outputs={"box": "gltf", "size": None},
        picture={"size": (32, 32), "depth": True}, **HERE)
    assert item["values"] == {"size": [2, 2, 2]}
    assert sorted(item["sha256"]) == sorted(contents("out").keys() - {"manifest.json"})
    assert coppice.load(Path("out", item["files"]["box"])).root.contents()["triangles"] == 12
    assert np.load(Path("out", item["picture"]["files"]["depth"]))[16, 16] > 0


def test_an_item_that_fails_spares_the_others_and_is_tried_again(box):
    variants = batch.grid(steps=[1, -5, 2])
    for done in (0, 2):
        seen = []
        with pytest.raises(batch.BatchError, match="1 of 3 .*steps=-5.*node 'box'") as caught:
            batch.sweep_procedure(box, variants, "out", outputs=["box"], **HERE,
                                  progress=lambda count, _: seen.append(count))
        assert list(caught.value.failures) == ["steps=-5"] and seen[0] == done


def test_mistakes_are_refused_before_any_work(box, crate_scene):
    for wrong, words in [
        (lambda: batch.sweep_procedure(box, [{"sise": 1}], "out"), "no input is 'sise'"),
        (lambda: batch.sweep_procedure(box, {"../a": {}}, "out"), "file's name"),
        (lambda: batch.sweep_procedure(box, {"steps": [1, 2]}, "out"), "not a dict of inputs"),
        (lambda: batch.sweep_procedure(box, [{}], "out", outputs={"box": "png"}), "glb, gltf"),
        (lambda: batch.sweep_procedure(box, [{}], "out", picture={"deep": True}), "'deep'"),
        (lambda: batch.sweep_cameras(crate_scene, None, "out"), "no camera"),
        (lambda: batch.sweep_cameras(crate_scene, [coppice.View()], "out", size=5), "size"),
        (lambda: batch.sweep_cameras(crate_scene, [], "out", shading="flat"), "'flat'"),
        (lambda: batch.sweep_cameras(crate_scene, coppice.View(), "out"), "a list or a dict"),
        (lambda: batch.sweep_procedure(box, [{}], "out", picture=True), "a dict"),
        (lambda: batch.grid(seed=5), r"\[5\]"),
    ]:
        with pytest.raises(coppice.UsageError, match=words):
            wrong()
    assert not Path("out").exists()
    Path("manifest.json").write_text('{"name": "my app"}')
    with pytest.raises(coppice.Error, match="not a sweep's manifest"):
        batch.sweep_procedure(box, [{}], ".")
    assert json.loads(Path("manifest.json").read_text()) == {"name": "my app"}


def test_cameras_give_what_the_program_would_render(crate_scene, renderer):
    crate_scene.up_axis = "z"
    crate_scene.add(coppice.Shape(coppice.sphere_mesh(), name="ball")).fixed_id = 9
    views = [coppice.View(coppice.look_at((x, -8, 2), (2, 0, 0), (0, 0, 1))) for x in range(4)]
    options = {"size": (48, 32), "depth": True, "ids": True}
    items = batch.sweep_cameras(crate_scene, views, "out", workers=2, **options)
    for view, item in zip(views, items, strict=True):
        expected = renderer.render(crate_scene, view, **options)
        files = {output: Path("out", name) for output, name in item["files"].items()}
        assert_array_equal(coppice.read_image(files["color"]), expected.color)
        assert_array_equal(np.load(files["depth"]), expected.depth)
        assert_array_equal(np.load(files["ids"]) == 9, expected.ids == 9)
        assert sorted(item["paths"].values()) == ["/ball", "/holder/crate"]
        assert_allclose(item["pose"]["world_from_camera"], view.pose)

    assert counting(batch.sweep_cameras, crate_scene, views, "out", **options) == 0
    views[1] = coppice.View(views[1].pose, field_of_view=1)
    assert counting(batch.sweep_cameras, crate_scene, views, "out", **options) == 1
    crate_scene.root.find("holder").scale = 2
    assert counting(batch.sweep_cameras, crate_scene, views, "out", **options) == 4


def test_a_sky_reaches_the_workers(crate_scene, renderer):
    options = {"size": (32, 24), "sky": coppice.Sky(sun_elevation=0.2, cloud_cover=0.5)}
    (item,) = batch.sweep_cameras(crate_scene, FRONT, "out", workers=2, **options)
    expected = renderer.render(crate_scene, FRONT[0], **options)
    assert_array_equal(coppice.read_image(Path("out", item["files"]["color"])), expected.color)
    assert counting(batch.sweep_cameras, crate_scene, FRONT, "out", **options) == 0
    options["sky"].turbidity = 5
    assert counting(batch.sweep_cameras, crate_scene, FRONT, "out", **options) == 1


def test_a_file_is_seen_through_its_own_cameras(crate_scene):
    for distance in (4, 7):
        crate_scene.add(coppice.Transform((3, 0, distance))).add(coppice.PerspectiveCamera())
    crate_scene.add(coppice.SwitchGroup(False)).add(coppice.PerspectiveCamera())
    with pytest.warns(coppice.CoppiceWarning, match="hidden"):
        coppice.save(crate_scene.root, "a.glb")
    items = batch.sweep_cameras("a.glb", None, "out", size=(9, 9), color=False, depth=True, **HERE)
    assert_allclose([np.load(Path("out", i["files"]["depth"]))[4, 4] for i in items], [3, 6], 1e-5)
    assert items[0]["camera"] != items[1]["camera"]


IMPORT = """<graph><modules><module name="Files"/></modules>
    <output><parameter name="out" type="Geometry::Geometry"/></output>
    <nodes><node name="n" type="Files::ImportModel"><parameter name="file" value="a.obj"/></node>
    </nodes><connections><connection><from node="n" socket="geometry"/>
    <to node="outputs" socket="out"/></connection></connections></graph>"""
FRONT = [coppice.View(coppice.look_at((0, 0, 5), (0, 0, 0)))]


@pytest.mark.filterwarnings("ignore::coppice.CoppiceWarning")
def test_a_file_that_was_missing_is_noticed_also_after_a_move():
    os.mkdir("project")
    Path("project/g.xml").write_text(IMPORT)
    Path("project/a.obj").write_text("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    assert counting(batch.sweep_procedure, "project/g.xml", [{}], "project") == 1
    os.rename("project", "moved")
    assert counting(batch.sweep_procedure, "moved/g.xml", [{}], "moved") == 0
    Path("moved/A.MTL").write_text("newmtl m\nKd 0 0 1\n")
    assert [counting(batch.sweep_procedure, "moved/g.xml", [{}], "moved") for _ in "12"] == [1, 0]
    assert coppice.load("moved/0000.out.glb").root.find(type=coppice.Shape).material.color[0] == 0


def test_a_changed_module_is_noticed(box):
    os.mkdir("modules")
    library = next(Path(coppice.__file__).parents[3].glob("coppice/modules/Mesh.*"))
    module = Path(shutil.copy(library, "modules"))
    script = f"""
import coppice
coppice.add_module_folder("modules")
coppice.batch.sweep_procedure({str(box)!r}, [{{}}], "out", workers=0,
                              progress=lambda done, _: print(done, end=""))
"""

    def counts():
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    assert [counts(), counts()] == ["01", "1"]
    module.write_bytes(module.read_bytes() + b"rebuilt")
    assert [counts(), counts()] == ["01", "1"]


def test_a_view_fails_with_its_page_and_follows_its_changes():
    scene = coppice.Scene()
    scene.add(coppice.PagedGroup("page.glb", [[-1, -1, -1], [1, 1, 1]], range=99))
    options = {"size": (9, 9), "color": False, "depth": True}
    with pytest.raises(batch.BatchError, match="page.glb"):
        batch.sweep_cameras(scene, FRONT, "out", **options, **HERE)
    for side, made in [(2, 1), (2, 0), (1, 1)]:
        coppice.save(coppice.Shape(coppice.box_mesh((side,) * 3)), "page.glb")
        assert counting(batch.sweep_cameras, scene, FRONT, "out", **options) == made
        assert_allclose(np.load("out/0000.depth.npy")[4, 4], 5 - side / 2, 1e-5)


def test_a_strangers_page_stays_out_of_a_sweep():
    os.makedirs("uploads/1")
    coppice.save(coppice.Shape(coppice.box_mesh()), "secret.glb")
    page = coppice.PagedGroup("secret.glb", [[-1, -1, -1], [1, 1, 1]], range=99)
    coppice.save(page, "uploads/1/index.glb")
    with pytest.raises(coppice.Error, match="secret.glb.*allow_reading"):
        batch.sweep_cameras("uploads/1/index.glb", FRONT, "out", size=(9, 9), depth=True, **HERE)


def test_a_sweep_spares_what_is_not_its_own(box, crate_scene):
    batch.sweep_procedure(box, [{}], "out", outputs=["box"], **HERE)
    before = contents("out")
    for other in (
        lambda: batch.sweep_cameras(crate_scene, FRONT, "out", size=(9, 9), **HERE),
        lambda: batch.sweep_procedure(ROCK, [{"detail": 0}], "out", **HERE),
    ):
        with pytest.raises(coppice.Error, match="0000 .*another sweep.*box.xml"):
            other()
        assert contents("out") == before

    Path("out/0000.box.glb").write_text("retouched")
    Path("out/0001.box.bin").write_text("a scan")
    with pytest.raises(batch.BatchError, match="1 of 2 .*0001.box.bin"):
        batch.sweep_procedure(box, [{}, {}], "out", outputs={"box": "gltf"}, **HERE)
    assert Path("out/0000.box.glb").read_text() == "retouched"
    assert Path("out/0001.box.bin").read_text() == "a scan"


def test_a_sweep_of_release_1_keeps_its_items_and_can_be_resumed(box):
    shutil.copytree(Path(__file__).parents[1] / "compat/1.0/sweep", "out")
    before = contents("out")
    old = json.loads(before.pop("manifest.json"))["items"]
    batch.sweep_procedure(box, [{}], "out", **HERE)
    assert json.loads(Path("out/manifest.json").read_text())["items"][1:] == old
    assert before.items() <= contents("out").items()

    with pytest.raises(coppice.Error, match="front .*another sweep"):
        batch.sweep_procedure(box, {"front": {}}, "out", **HERE)
    batch.sweep_procedure(ROCK, {"rock": {"seed": 1, "detail": 0}}, "out", **HERE)
    assert [name for name in contents("out") if "rock" in name] == ["rock.geometry.glb"]


def test_a_sweep_that_is_stopped_between_an_items_files_goes_on(box, monkeypatch):
    write = coppice._native._write_file

    def stop_at_main_file(file, data):
        if file.suffix == ".gltf":
            raise KeyboardInterrupt
        write(file, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(coppice._native, "_write_file", stop_at_main_file)
        batch.sweep_procedure(box, [{}], "out", outputs={"box": "gltf"}, **HERE)
    batch.sweep_procedure(box, [{"size": (5, 5, 5)}], "out", outputs={"box": "gltf"}, **HERE)
    assert sorted(contents("out")) == ["0000.box.bin", "0000.box.gltf", "manifest.json"]
    os.remove("out/manifest.json")
    batch.sweep_procedure(box, [{"size": (4, 4, 4)}], "out", outputs={"box": "gltf"}, **HERE)
    assert np.ptp(coppice.load("out/0000.box.gltf").root.find(type=coppice.Shape).mesh.bounds) == 4


def test_a_sweep_spares_its_own_input():
    Path("g.xml").write_text(IMPORT.replace("a.obj", "a.out.glb"))
    coppice.save(coppice.Shape(coppice.box_mesh()), "a.out.glb")
    before = Path("a.out.glb").read_bytes()
    with pytest.raises(batch.BatchError, match="a.out.glb.*input"):
        batch.sweep_procedure("g.xml", {"a": {}}, ".", **HERE)
    assert Path("a.out.glb").read_bytes() == before


def test_a_sweep_sees_the_pose_of_a_clip():
    numbers = np.float32([0, 1, 0, 0, 0, 0, 0, 2])  # Two times, and the places at them.
    Path("clip.bin").write_bytes(numbers.tobytes())
    Path("clip.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "nodes": [{"name": "mover"}],
        "buffers": [{"uri": "clip.bin", "byteLength": 32}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [{"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": 2,
                       "type": kind} for at, kind in [(0, "SCALAR"), (8, "VEC3")]],
        "animations": [{"name": "go", "samplers": [{"input": 0, "output": 1}], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}))
    scene = coppice.Scene()
    model = scene.add(coppice.load("clip.gltf").root)
    model.find("mover").add(coppice.Shape(coppice.box_mesh()))
    model.animator.play("go")
    for time in (0.25, 0.5):
        model.animator.seek(time)
        batch.sweep_cameras(scene, FRONT, "out", size=(9, 9), depth=True, **HERE)
        assert_allclose(np.load("out/0000.depth.npy")[4, 4], 4.5 - 2 * time, 1e-5)
