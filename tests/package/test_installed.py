import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from outside import (BUILD, ENVIRONMENT, ROOT, build, check_island, check_single_parts, libraries,
                     run, write_island_project)


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    [package] = BUILD.glob("coppice_*.deb")
    run("dpkg-deb", "--extract", package, folder)
    return folder / "usr"


@pytest.fixture(params=["moved", "unpacked"])
def prefix(request):
    return request.getfixturevalue(request.param)


def test_nothing_leads_back_to_the_checkout(prefix):
    name = re.escape(bytes(ROOT))
    checkout = re.compile(name + rb"(?<![\w.}]" + name + b")/")
    for file in prefix.rglob("*"):
        if file.is_symlink():
            assert file.resolve().is_relative_to(prefix)
        elif file.is_file():
            assert not checkout.search(file.read_bytes()), file


def test_the_installed_manuals_links_lead_somewhere(moved):
    pages = list((moved / "share/doc/coppice").rglob("*.md"))
    assert len(pages) > 30
    for page in pages:
        for link in re.findall(r"\]\((?!https?:)([\w./-]+)[#)]", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page, link)


def test_calls_to_link_modules_add_up_and_mistakes_are_refused(moved, tmp_path):
    def attempt(lines):
        (tmp_path / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\nproject(A CXX)\n"
            "find_package(Coppice REQUIRED COMPONENTS modules)\n" + lines)
        return build(tmp_path, f"-DCMAKE_PREFIX_PATH={moved}")

    shutil.copy(ROOT / "tests/package/consumer/only_proc.cpp", tmp_path / "a.cpp")
    program = "add_executable(a a.cpp)\ntarget_link_libraries(a coppice::proc)\n"
    with pytest.raises(AssertionError, match="takes a program"):
        attempt("add_library(a STATIC a.cpp)\ncoppice_link_modules(a)")
    with pytest.raises(AssertionError, match="mesh is spelt"):
        attempt(program + "coppice_link_modules(a mesh)")
    built = attempt(program + "coppice_link_modules(a Mesh)\ncoppice_link_modules(a Noise)")
    assert {"Geometry", "Mesh", "Noise"} <= set(
        re.findall(r"coppiceModule(\w+)", run("nm", "--demangle", built / "a")))


def test_a_program_renders_the_island(prefix, tmp_path):
    built = build(write_island_project(tmp_path / "island"), f"-DCMAKE_PREFIX_PATH={prefix}")
    check_island(built / "island", run(prefix / "bin/coppice", "examples", "island").strip())
    assert all(file.is_relative_to(prefix) for name, file in libraries(built / "island").items()
               if "coppice" in name)


def test_one_part_needs_and_links_no_gl_or_qt(moved, tmp_path):
    check_single_parts(tmp_path / "parts", f"-DCMAKE_PREFIX_PATH={moved}")


def test_a_component_that_is_missing_is_named(moved, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(A CXX)\n"
        "find_package(Coppice REQUIRED COMPONENTS qt sene)")
    with pytest.raises(AssertionError, match="no component sene, only core"):
        build(tmp_path, f"-DCMAKE_PREFIX_PATH={moved}")


def test_the_command_finds_its_modules_examples_and_editor(prefix, tmp_path):
    command = tmp_path / "coppice"
    command.symlink_to(prefix / "bin/coppice")
    rock = Path(run(command, "examples", "rock").strip())
    assert rock.is_relative_to(prefix)
    assert re.search(r"geometry = .*\d+ faces", run(command, "run", rock))

    variables = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    with subprocess.Popen([command, "edit", rock], env=ENVIRONMENT | variables) as editor:
        try:
            maps = Path(f"/proc/{editor.pid}/maps")
            wanted = [f"{prefix}/bin/coppice-editor", f"{prefix}/lib/coppice/modules/Mesh.so"]
            deadline = time.monotonic() + 120
            while not all(file in maps.read_text() for file in wanted):
                assert editor.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
        finally:
            editor.kill()


def test_python_finds_its_libraries_modules_and_examples(prefix):
    [packages] = prefix.glob("lib/python3*/*-packages")
    script = """if True:
        import coppice, coppice.batch
        graph = coppice.example_graph("rock")
        assert len(coppice.Procedure(graph).run()["geometry"].faces) > 0
        print(graph)"""
    assert run(sys.executable, "-Bc", script, PYTHONPATH=packages).startswith(str(prefix))
    assert (packages / "coppice/_native.pyi").exists() and (packages / "coppice/py.typed").exists()


def test_the_deb_asks_for_what_is_opened_at_run_time():
    [package] = BUILD.glob("coppice_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for name in ("libpugixml", "libglm-dev", "python3-numpy"):
        assert name in depends
    recommends = run("dpkg-deb", "--field", package, "Recommends")
    for name in ("libegl-mesa0", "libgl1-mesa-dri"):
        assert name in recommends and name not in depends


def test_the_example_module_builds_and_its_mesh_operator_runs(moved, tmp_path):
    source = shutil.copytree(ROOT / "examples/module", tmp_path / "module")
    built = build(source, f"-DCMAKE_PREFIX_PATH={moved}")
    sides = 7
    said = run(moved / "bin/coppice", "run", source / "spikes.xml", "--module-path", built,
               "--set", f"sides={sides}")
    assert f"{9 * sides + 2} vertices, {12 * sides} faces" in said


def test_the_robot_viewer_builds(moved, tmp_path):
    source = shutil.copytree(ROOT / "tests/compat/1.0/robot_viewer", tmp_path / "viewer")
    built = build(source, f"-DCMAKE_PREFIX_PATH={moved}")
    with pytest.raises(AssertionError, match="display"):
        run(built / "robot_viewer", source / "arm.urdf")


def test_the_game_is_one_folder(moved, tmp_path):
    source = shutil.copytree(ROOT / "tests/compat/1.0/game", tmp_path / "source")
    built = build(source, f"-DCMAKE_PREFIX_PATH={moved}")
    assert "You win" in run(built / "gems", "2", "--play")
    assert "Warning" not in run("cmake", "--install", built, "--prefix", tmp_path / "first")
    shutil.rmtree(source)
    game = (tmp_path / "first").rename(tmp_path / "the game")

    assert "You win" in run(game / "gems", "--play", tmp_path / "a.png",
                            __EGL_VENDOR_LIBRARY_FILENAMES="/nonexistent")
    assert "You win" in run(game / "gems-software", "--play", tmp_path / "b.png",
                            COPPICE_DEVICE="opengl")
    assert (tmp_path / "a.png").exists() and (tmp_path / "b.png").exists()
    borrowed = [name.split(".")[0] for name, file in libraries(game / "gems").items()
                if not file.is_relative_to(game)]
    assert set(borrowed) <= {"libc", "libm", "libdl", "libpthread", "libgcc_s", "libstdc++"}
    assert not list(game.rglob("Mesh.so"))
    notices = " ".join(file.name for file in (game / "licenses").rglob("*"))
    for name in ("coppice", "dejavu", "glm", "glfw", "freetype", "tbb", "llvm", "Apache-2.0"):
        assert name in notices
