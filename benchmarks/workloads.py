"""Every workload: what runs each side of it, and the ratio that it should reach.

A side is any command that prints a JSON object as its last line. `value` is the cost, in the
workload's unit. `count`, and each figure whose name ends in `_check`, must agree with the other
sides'. Other figures are reported as they are.
"""

import os
import sysconfig
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parent.parent / "build/release"
PICTURES = Path(__file__).resolve().parent / "pictures"
PACKAGES = (BUILD / f"lib/python{sysconfig.get_python_version()}"
            / Path(sysconfig.get_path("platlib")).name)
# Coppice's package is built for the system's NumPy, and the peers need a newer one.
SYSTEM_PYTHON = "/usr/bin/python3"
PEERS_PYTHON = str(BUILD.parent / "peers/bin/python")


@dataclass(frozen=True)
class Side:
    name: str
    command: tuple[str, ...]
    targets: tuple[str, ...] = ()  # What CMake must build first.
    depth_file: Path | None = None  # Where it saves depths, which must agree pixel by pixel.


@dataclass(frozen=True)
class Workload:
    coppice: Side
    peer: Side | None
    target: float | None  # For the peer's value divided by Coppice's.
    unit: str = "ms"
    count: int | None = None  # What both sides should find, where it is known beforehand.
    rounds: int = 5
    other_peers: tuple[Side, ...] = ()  # The ratio is to the fastest of all.


def program(name: str, target: str, *arguments: str) -> Side:
    return Side(name, (str(BUILD / "bin" / target), *arguments), (target,))


def scene(name: str, target: float, *, repeats: int = 40, **options: Any) -> dict[str, Workload]:
    coppice = program("Coppice", "bench_coppice", name, str(repeats))
    peer = program("OpenSceneGraph", "bench_osg", name, str(repeats))
    return {name: Workload(coppice, peer, target, **options)}


def opengl(name: str, target: float, *variables: str, repeats: int,
           count: int) -> dict[str, Workload]:
    """Both sides draw through OpenGL, with these variables in their environment."""
    def side(title: str, executable: str) -> Side:
        plain = program(title, executable, name, str(repeats))
        return replace(plain, command=("env", "COPPICE_DEVICE=opengl", *variables, *plain.command))

    return {name: Workload(side("Coppice", "bench_coppice_draw"),
                           side("OpenSceneGraph", "bench_osg_draw"), target, count=count, rounds=3)}


def loading(name: str, count: int) -> dict[str, Workload]:
    """Against assimp, and against ten times what a tenth of the file takes Coppice."""
    coppice = program("Coppice", "bench_coppice_load", name)
    tenth = program("ten loads of a tenth", "bench_coppice_load", f"{name}-tenth")
    return {
        name: Workload(coppice, program("assimp", "bench_assimp_load", name), 3, count=count),
        f"{name}-tenfold": Workload(coppice, tenth, 0.7, count=count),
    }


def fbx_loading() -> dict[str, Workload]:
    coppice = program("Coppice", "bench_coppice_load", "load-fbx")
    script = Path(__file__).resolve().parent / "files/ufbx_main.py"
    file = BUILD / "benchmarks/files/samples/10-tenths.fbx"
    peer = Side("ufbx", (PEERS_PYTHON, str(script), str(file), *coppice.command), coppice.targets)
    return {"load-fbx": Workload(coppice, peer, 1, count=2_000_000)}


def procedure(name: str, target: float, *, repeats: int = 5, rounds: int = 3,
              **options: Any) -> dict[str, Workload]:
    coppice = program("Coppice", "bench_procedures", name, str(repeats))
    script = Path(__file__).resolve().parent / "blender_side/procedures.py"
    peer = Side("Blender", ("blender", "--background", "--factory-startup", "--threads", "2",
                            "--python-exit-code", "1", "--python", str(script),
                            "--", name, str(repeats)))
    return {name: Workload(coppice, peer, target, rounds=rounds, **options)}


def sweep(name: str, target: float) -> dict[str, Workload]:
    """Two workers of one thread each, against a plain loop on one thread."""
    def side(title: str, *arguments: str) -> Side:
        script = Path(__file__).resolve().parent / "sweeps/sweep_main.py"
        return Side(title, ("env", f"PYTHONPATH={PACKAGES}", "OPENBLAS_NUM_THREADS=1",
                            "COPPICE_DEVICE=cpu", SYSTEM_PYTHON, str(script), name, *arguments),
                    ("coppice_python",))

    return {name: Workload(side("Coppice"), side("a plain loop", "--loop"), target, "s", rounds=1)}


def picture_side(name: str, python: str, script: str, *arguments: str) -> Side:
    depth_file = BUILD / f"bench-depth-{name.replace(' ', '-')}.npy"
    # Idle BLAS threads spin, and would take the renderer's cores.
    command = ("env", f"PYTHONPATH={PACKAGES}", "OPENBLAS_NUM_THREADS=1", "LP_NUM_THREADS=2",
               "MUJOCO_GL=egl", python, str(PICTURES / script), *arguments,
               "--save-depth", str(depth_file))
    return Side(name, command, ("coppice_python",), depth_file)


def pictures(stage: str, *, full: float, plain: float, depth: float, triangles: int | None,
             steps: int = 20) -> dict[str, Workload]:
    workloads = {}
    for setting, target in {"full": full, "plain": plain, "depth": depth}.items():
        name = f"{stage}-{setting}"
        arguments = (name, "--steps", str(steps))
        open3d = picture_side("Open3D", PEERS_PYTHON, "open3d_main.py", *arguments)
        workloads[name] = Workload(
            picture_side("Coppice", SYSTEM_PYTHON, "coppice_main.py", *arguments),
            picture_side("MuJoCo", PEERS_PYTHON, "mujoco_main.py", *arguments),
            target, count=triangles, rounds=3, other_peers=(open3d,) if setting == "depth" else ())
    return workloads


def first_picture(target: float) -> dict[str, Workload]:
    arguments = ("first_main.py", "first-picture", "--steps", "5")
    coppice = picture_side("Coppice", SYSTEM_PYTHON, *arguments)
    peer = picture_side("PyBullet", PEERS_PYTHON, *arguments, "--pybullet")
    return {"first-picture": Workload(coppice, peer, target, rounds=3)}


def lidar(target: float) -> dict[str, Workload]:
    arguments = ("lidar", "--steps", "60")
    coppice = picture_side("Coppice", SYSTEM_PYTHON, "lidar_coppice.py", *arguments)
    peer = picture_side("Open3D", PEERS_PYTHON, "lidar_open3d.py", *arguments)
    return {"lidar": Workload(coppice, peer, target, count=ARM_TRIANGLES, rounds=3)}


def extra(name: str) -> dict[str, Workload]:
    """Beside the same picture without it, which must take at least a third as long."""
    def side(title: str, setting: str, chosen: str) -> Side:
        timed = picture_side(title, SYSTEM_PYTHON, "truth_main.py", f"arm-{setting}", chosen)
        return replace(timed, depth_file=None)

    return {f"{name}-{setting}": Workload(side("Coppice", setting, name),
                                          side("the picture alone", setting, "none"),
                                          0.34, count=ARM_TRIANGLES, rounds=3)
            for setting in ("full", "plain")}


def untuned(name: str) -> dict[str, Workload]:
    arguments = (SYSTEM_PYTHON, "coppice_main.py", name, "--steps", "5")
    peer = picture_side("Coppice on OpenGL", *arguments, "--device", "opengl")
    return {name: Workload(picture_side("Coppice", *arguments), peer, 1, rounds=3)}


def effect(name: str) -> Workload:
    side = picture_side("Coppice", SYSTEM_PYTHON, "coppice_main.py", f"effect-{name}")
    return Workload(side, None, None, rounds=3)


EFFECTS = (
    "none", "occlusion", "ground", "reflections", "bloom", "sky", "haze",
    "fitted-exposure", "specular", "clearcoat", "sheen", "iridescence", "anisotropy",
    "diffuse-transmission", "transmission", "dispersion", "cut-out", "detail", "point-shadow",
    "lamps", "clouds", "island",
)
ARM_TRIANGLES = None if os.environ.get("COPPICE_BENCH_URDF") else 146_000

WORKLOADS = {
    **pictures("arm", full=5, plain=8, depth=6, triangles=ARM_TRIANGLES),
    **pictures("cameras", full=30, plain=30, depth=4, triangles=ARM_TRIANGLES, steps=5),
    **pictures("dense", full=4, plain=4, depth=3, triangles=2_000_000),
    **pictures("distinct", full=4, plain=4, depth=3, triangles=240_000),
    **first_picture(1.5),
    **lidar(6),
    **extra("labels"),
    **extra("flow"),
    **extra("distortion"),
    **extra("fisheye"),
    **untuned("island"),
    **untuned("crowd"),
    **untuned("points"),
    **untuned("glass"),
    **untuned("labels"),
    **scene("city", 35, count=100_700),
    **scene("city-moving", 12, count=100_700),
    **scene("swarm", 12, count=49_900),
    **scene("swarm-scattered", 12, count=49_900),
    **scene("flat", 70, count=10_030),
    **scene("churn", 4, count=9_800),
    **scene("city-build", 1.5),
    **scene("city-memory", 1.6, unit="bytes", rounds=1),
    **opengl("boxes", 1, repeats=10, count=50_000),
    **opengl("city-frame", 40, "GALLIUM_NOOP=1", repeats=20, count=100_700),
    **opengl("city-distinct", 1, "GALLIUM_NOOP=1", repeats=20, count=10_070),
    # Ten times the shapes must take under twice the time, so the peer is Coppice's own city.
    "city-tenfold": Workload(
        program("Coppice", "bench_coppice", "city-tenfold"),
        program("Coppice's city", "bench_coppice", "city"),
        target=0.5, count=100_700, rounds=3),
    **scene("swarm-aged", 12, count=49_900, rounds=3),
    **scene("pick-city", 1, repeats=5),
    **scene("pick-mesh", 1, repeats=5),
    # These have no peer.
    **{f"effect-{name}": effect(name) for name in EFFECTS},
    "flight": Workload(program("Coppice", "bench_flight", "flight"), None, None, rounds=1),
    **{name: Workload(program("Coppice", "bench_canvas", name, "120"), None, None, rounds=3)
       for name in ("canvas-pan", "canvas-zoom")},
    **procedure("terrain", 8, count=1024 * 1024),
    **procedure("forest", 6, count=500_000),
    **procedure("forest-tweak", 40, repeats=15, count=500_000),
    **procedure("field-chain", 4, repeats=20, count=1_000_000),
    **procedure("realize", 4, count=5_000_000),
    **procedure("tiny", 8, repeats=10_000, unit="us", count=8),
    **loading("load-obj", 2_000_000),
    **loading("load-ply", 2_000_000),
    **loading("load-gltf", 100_000),
    **fbx_loading(),
    **sweep("sweep-coco", 1.7),
    **sweep("sweep-bop", 1.7),
    **sweep("sweep-cameras", 1.4),
}
