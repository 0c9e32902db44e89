import re
import shutil

import pytest
from outside import (ROOT, build, check_island, check_single_parts, libraries, manual_block, run,
                     write_island_project)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """A repository of the checkout as it is now, with what is not yet committed."""
    folder = tmp_path_factory.mktemp("git") / "coppice"
    shutil.copytree(ROOT, folder, ignore=lambda parent, _: (
        ["build", ".git", ".cache"] if parent == str(ROOT) else []))
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=All")
    return f"-DCOPPICE_URL={folder.as_uri()}"


def test_one_part_needs_and_links_no_gl_or_qt(url, tmp_path):
    unwanted = ("Qt6", "glfw3", "OpenGL")
    check_single_parts(tmp_path / "parts", url, "-DCOPPICE_WITH_IO=OFF",
                       "-DCOPPICE_WITH_RENDER=OFF", "--no-warn-unused-cli",
                       *(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in unwanted))


@pytest.mark.slow
@pytest.mark.parametrize("shared", [True, False])
def test_a_program_renders_the_island(url, tmp_path, shared):
    project = write_island_project(tmp_path / "island")
    lists = project / "CMakeLists.txt"
    text = re.sub(r"find_package.*", manual_block(project, "installing_2.cmake"), lists.read_text())
    lists.write_text(text + ("" if shared else "coppice_link_modules(island)\n"))
    # Optimised like the command: only then does shading fuse its multiply-adds, and round alike.
    built = build(project, url, "-DCMAKE_BUILD_TYPE=Release",
                  *([] if shared else ["-DBUILD_SHARED_LIBS=OFF"]))
    check_island(built / "island", built / "_deps/coppice-src/examples/graphs/island.xml")
    assert ("coppice" in " ".join(libraries(built / "island"))) == shared
