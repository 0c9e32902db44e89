"""Builds and runs programs as someone would who has only the package."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/release"
# Nothing but an explicit path may lead to Coppice.
ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": os.environ.get("HOME", "/"), "LANG": "C.UTF-8"}


def run(*words, cwd=None, **variables):
    done = subprocess.run(words, cwd=cwd, env=ENVIRONMENT | variables, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


def build(folder, *options, targets=("all",)):
    said = run("cmake", "-S", folder, "-B", folder / "b", "-G", "Ninja", *options)
    assert "CMake Warning" not in said, said
    run("cmake", "--build", folder / "b", "--target", *targets)
    return folder / "b"


def libraries(program, **variables):
    """Each library that it loads, with its place."""
    listed = run("ldd", program, **variables)
    assert "not found" not in listed
    return {name: Path(file).resolve() for name, file in re.findall(r"(\S+) => (.+) \(", listed)}


def manual_block(folder, name):
    run(sys.executable, ROOT / "tests/manual/extract.py", folder / "blocks")
    return (folder / "blocks" / name).read_text()


def write_island_project(folder):
    folder.mkdir()
    (folder / "island.cpp").write_text(manual_block(folder, "installing_1.cpp"))
    (folder / "CMakeLists.txt").write_text(manual_block(folder, "installing_1.cmake"))
    return folder


def check_island(program, graph):
    """Its picture must be the one that the command in the build folder makes."""
    run(program, graph, cwd=program.parent)
    expected = program.parent / "expected.png"
    # With --up it frames the scene, as the program does, and leaves the graph's camera.
    run(BUILD / "bin/coppice", "render", ROOT / "examples/graphs/island.xml", "--size=640x360",
        "--up=0,1,0", "-o", expected)
    assert (program.parent / "island.png").read_bytes() == expected.read_bytes()


def check_single_parts(folder, *options):
    shutil.copytree(ROOT / "tests/package/consumer", folder)
    (folder / "fetch.cmake").write_text(manual_block(folder, "installing_2.cmake"))
    built = build(folder, *options, targets=("only_proc", "only_scene"))
    assert run(built / "only_scene") == "4.5\n"
    assert run(built / "only_proc", ROOT / "tests/outside/hypotenuse.xml") == "13\n"
    for program in ("only_proc", "only_scene"):
        names = " ".join(libraries(built / program))
        assert f"libcoppice_{program[5:]}" in names
        assert not re.search("GL|epoxy|glfw|Qt|X11", names)
