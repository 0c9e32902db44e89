"""Every workload: what runs each side of it, and the ratio that it should reach.

A side is any command that prints a JSON object as its last line. `value` is the cost, in the
workload's unit. `count`, and each figure whose name ends in `_check`, must agree with the other
side's. Other figures are reported as they are.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parent.parent / "build/release"


@dataclass(frozen=True)
class Side:
    name: str
    command: tuple[str, ...]
    targets: tuple[str, ...] = ()  # What CMake must build first.


@dataclass(frozen=True)
class Workload:
    coppice: Side
    peer: Side | None
    target: float | None  # For the peer's value divided by Coppice's.
    unit: str = "ms"
    count: int | None = None  # What both sides should find, where it is known beforehand.
    rounds: int = 5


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


def procedure(name: str, target: float, *, repeats: int = 5, rounds: int = 3,
              **options: Any) -> dict[str, Workload]:
    coppice = program("Coppice", "bench_procedures", name, str(repeats))
    script = Path(__file__).resolve().parent / "blender_side/procedures.py"
    peer = Side("Blender", ("blender", "--background", "--factory-startup", "--threads", "2",
                            "--python-exit-code", "1", "--python", str(script),
                            "--", name, str(repeats)))
    return {name: Workload(coppice, peer, target, rounds=rounds, **options)}


WORKLOADS = {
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
}
