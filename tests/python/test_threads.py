"""Each script runs in a process of its own, since a fault would be a crash or a deadlock."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

PRELUDE = """
import contextlib, faulthandler, gc, os, random, signal, sys, threading, time, warnings, weakref
from concurrent.futures import ThreadPoolExecutor
import numpy as np
import coppice
faulthandler.dump_traceback_later(200, exit=True)
GRAPHS = sys.argv[1]
DOWN = (0, -1, 0)
STRESS = int(os.environ.get("COPPICE_STRESS_SECONDS", 3))

def field(count, mesh=None):
    scene, mesh = coppice.Scene(), mesh or coppice.box_mesh()
    for i in range(count):
        scene.add(coppice.Transform((i % 50 * 2, 0, i // 50 * 2))).add(coppice.Shape(mesh))
    return scene

@contextlib.contextmanager
def meanwhile(*actions):
    '''Repeats each on a thread of its own, and gives their counts of calls.'''
    done, counts = threading.Event(), [0] * len(actions)
    def repeat(index):
        while not done.is_set() or not counts[index]:
            actions[index]()
            counts[index] += 1
    with ThreadPoolExecutor(len(actions)) as pool:
        futures = [pool.submit(repeat, index) for index in range(len(actions))]
        try:
            yield counts
        finally:
            done.set()
    for future in futures:
        future.result()

@contextlib.contextmanager
def turn_held(scene):
    '''Another thread stays inside a call on the scene, until the event is set.'''
    inside, leave = threading.Event(), threading.Event()
    class Stalling:
        def tolist(self):
            inside.set()
            leave.wait()
    thread = threading.Thread(target=setattr, args=(scene.root, "user_data", Stalling()),
                              daemon=True)
    thread.start()
    inside.wait()
    try:
        yield leave
    finally:
        leave.set()
        thread.join()
"""


def apart(script):
    subprocess.run([sys.executable, "-Bc", PRELUDE + textwrap.dedent(script),
                    Path(__file__).parent / "graphs"], check=True, timeout=250)


def test_first_picks_of_one_scene_and_of_scenes_that_share_a_mesh():
    apart("""
        for _ in range(5):
            mesh = coppice.sphere_mesh(segments=64, rings=32)
            scenes = [field(2000, mesh), field(2000, mesh)]
            with ThreadPoolExecutor(4) as pool:
                hits = pool.map(lambda i: scenes[i % 2].pick((2 * i + 0.01, 9, 0.02), DOWN),
                                range(8))
                assert np.allclose([hit.distance for hit in hits], 8, atol=0.01)
        """)


@pytest.mark.parametrize("call", [
    "scene.root.name", "setattr(shape, 'visible', False)", "mesh.bounds", "coppice.Shape(mesh)",
    "coppice.Shape(mesh=mesh)", "other.pick((0, 9, 0), DOWN)",
    "coppice.set_poses([holder], [DOWN])",
    "coppice.save_to_memory(scene, 'a.glb')", "coppice.View.framing(path, (9, 9))", "path.stale",
    "copy.local_bounds()", "same.run({'g': holder})",
])
def test_whatever_reaches_a_busy_scene_waits(call):
    Path("same.xml").write_text("""<graph name="same"><modules><module name="Geometry"/></modules>
        <input><parameter name="g" type="Geometry::Geometry"/></input>
        <output><parameter name="g" type="Geometry::Geometry"/></output>
        <connections><connection><from node="inputs" socket="g"/><to node="outputs" socket="g"/>
        </connection></connections></graph>""")
    apart(f"""
        scene, same = field(1), coppice.Procedure("same.xml")
        holder = scene.root.children[0]
        shape = holder.children[0]
        mesh, path, copy = shape.mesh, shape.paths()[0], holder.clone()
        other = field(1, mesh)
        with ThreadPoolExecutor(1) as pool:
            with turn_held(scene):
                waiting = pool.submit(lambda: {call})
                time.sleep(0.1)
                assert not waiting.done()
            waiting.result()
        """)


def test_what_is_unrelated_does_not_wait():
    apart("""
        scene, box = field(1), coppice.Procedure(GRAPHS + "/box.xml")
        view, picture = coppice.View.framing(scene, (9, 9)), coppice.render(scene, size=(9, 9))
        with turn_held(scene):
            other = coppice.Scene()
            coppice.save(box.run()["box"].to_nodes(), "box.glb")
            other.add(coppice.load("box.glb").root)
            other.add(coppice.ProceduralGroup(box))
            assert coppice.render(other, view, size=(9, 9), depth=True).depth[4, 4] > 0
            picture.save("a.png")
            assert picture.color.shape == (9, 9, 4)
        """)


def test_a_scene_is_free_while_its_procedural_group_runs():
    apart("""
        scene = field(1)
        group = scene.add(coppice.ProceduralGroup(GRAPHS + "/endless.xml", {"turns": 0}))
        with ThreadPoolExecutor(1) as pool:
            endless = pool.submit(group.set, {"turns": 1000000})
            time.sleep(0.2)
            scene.add(coppice.Group())
            assert not endless.done()
            group.set({"turns": 0})
            endless.result()
        """)


def test_an_object_that_dies_in_anothers_turn_goes_after_it():
    apart("""
        scene, holder = field(1), coppice.Group()
        shape = holder.add(scene.root.find(type=coppice.Shape))
        with turn_held(scene):
            gone = weakref.ref(holder)
            del holder
            assert gone() is not None
        assert gone() is None and len(shape.parents) == 1
        """)


def test_ctrl_c_ends_a_wait():
    apart("""
        scene = field(1)
        holder = scene.root.children[0]
        with turn_held(scene):
            for call in holder.detach, lambda: coppice.set_poses([holder], [DOWN]):
                try:
                    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
                    call()
                    os._exit(1)
                except KeyboardInterrupt:
                    pass
        assert holder.parents and not holder.translation.any()
        """)


def test_callbacks_may_call_in_again_or_wait_for_a_thread_that_does():
    apart("""
        scene, calls = field(1), []
        def from_another_thread(*_, **__):
            calls.append(scene.root.name)
            with ThreadPoolExecutor(1) as pool:
                pool.submit(scene.add, coppice.Group()).result()
            return np.array([1.0, 2, 3])
        holder = scene.root.children[0]
        holder.translation = type("Lazy", (), {"__array__": from_another_thread})()
        holder.user_data = type("Nested", (), {"tolist": lambda _: holder.translation})()
        assert holder.user_data == [1, 2, 3]
        scene.add(coppice.Instances([[0, 0, 0]])).add(coppice.PointLight())
        warnings.showwarning = from_another_thread
        coppice.render(scene, size=(9, 9))
        assert len(calls) == 2
        """)


def test_a_signal_handler_may_edit_what_is_being_saved():
    apart("""
        scene, edits = field(3000), []
        def edit(*_):
            scene.root.clear()
            edits.append(scene.add(coppice.Shape(coppice.box_mesh())))
            for _ in range(3000):
                scene.add(edits[-1].clone())
        signal.signal(signal.SIGALRM, edit)
        for _ in range(5):
            signal.setitimer(signal.ITIMER_REAL, 0.002)
            saved = coppice.save_to_memory(scene, "a.glb")
            assert coppice.load_from_memory(saved, "a.glb").root.contents()["shapes"] >= 3000
        assert edits
        """)


def test_a_renderer_and_an_editor_both_get_on():
    apart("""
        scene, renderer = field(500), coppice.Renderer("cpu")
        holder = scene.root.children[0]
        with meanwhile(lambda: renderer.render(scene, size=(256, 256))) as frames:
            edits, last = 0, frames[0] + 20
            while frames[0] < last:
                edits += 1
                holder.translation = (0, edits % 2, 0)
        assert edits > 10 * 20  # Strict turns would give it one for each frame.
        """)


def test_a_fork_amid_loads_runs_and_edits_leaves_the_child_a_whole_scene():
    apart("""
        scene = field(200)
        coppice.save(scene, "a.glb")
        group = scene.add(coppice.ProceduralGroup(GRAPHS + "/box.xml"))
        with meanwhile(lambda: coppice.load("a.glb"),
                       lambda: group.set({"size": random.random() + 1}),
                       lambda: scene.add(coppice.Group()).detach(),
                       lambda: coppice.render(scene, size=(32, 32), device="cpu")):
            for _ in range(STRESS * 10):
                time.sleep(0.005)
                child = os.fork()
                if child == 0:
                    signal.alarm(30)
                    group.set({"size": 0.5})
                    coppice.load("a.glb")
                    os._exit(not np.isclose(scene.pick((4, 9, 4), DOWN).distance, 8.5))
                assert os.waitpid(child, 0)[1] == 0
        """)


def test_the_exit_does_not_wait_for_a_daemon_threads_turn():
    apart("""
        scene = field(100)
        class Last:
            def __del__(self, root=scene.root, exit=os._exit):
                exit(0 if len(root.children) == 100 else 1)
        faulthandler.cancel_dump_traceback_later()
        held = turn_held(scene)  # The stalled thread keeps these globals alive.
        held.__enter__()
        sys.modules["last"] = type(sys)("last")
        sys.modules["last"].last = Last()
        sys.exit(2)
        """)


def test_all_kinds_of_call_at_once():
    apart("""
        sys.setswitchinterval(1e-5)
        mesh, material = coppice.sphere_mesh(segments=12, rings=6), coppice.PbrMaterial()
        rest, renderer = mesh.positions, coppice.Renderer("cpu")
        scenes = [field(100, mesh), field(100, mesh)]
        coppice.save(coppice.Shape(mesh), "page.glb")
        group = scenes[0].add(coppice.ProceduralGroup(GRAPHS + "/box.xml"))
        class Part(coppice.Transform):
            pass
        def anyone():
            return random.choice(scenes)
        def churn():
            scene = anyone()
            part = scene.add(Part((0, -9, 0)))
            part.itself, part.child = part, part.add(Part())
            part.child.add(coppice.Shape(mesh, material))
            part.add(coppice.PagedGroup("page.glb", mesh.bounds, range=1e3))
            coppice.Group().add(part)
            assert part.children[0] is part.child
            scene.root.remove(part)
        def change():
            mesh.update(positions=rest * random.uniform(0.9, 1))
            material.color = (random.random(), 0, 0)
        def look():
            assert 7.9 < anyone().pick((10.01, 9, 2.02), DOWN).distance < 8.2
            assert anyone().root.world_bounds()[1, 0] > 98
        def draw():
            picture = random.choice([renderer, coppice]).render(anyone(), size=(32, 32), ids=True)
            assert all(str(path) for path in picture.paths.values())
        def copy():
            model = coppice.load_from_memory(coppice.save_to_memory(anyone(), "a.stl"), "a.stl")
            assert model.root.contents()["triangles"] and coppice.make_lod(coppice.Shape(mesh))
        def alone():
            assert field(3).pick((0, 9, 0), DOWN).distance == 8.5
        warnings.simplefilter("ignore")
        with meanwhile(churn, churn, change, look, draw, draw, copy, alone, gc.collect,
                       lambda: group.set({"size": random.uniform(1, 2)})):
            time.sleep(STRESS)
        """)
