"""Runs the manual's commands, Python and graph, page by page, among the files that it speaks of."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import coppice

ROOT = Path(__file__).resolve().parents[2]
PAGES = {page.name: page.read_text(encoding="utf-8")
         for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def commands(text):
    """But for those that open a window or need a module built, which other tests run."""
    lines = re.findall(r"(?m)^    (coppice (?!view|edit).*)", text)
    return [line for line in lines if "--module-path" not in line]


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


@pytest.mark.parametrize(
    "page", [name for name, text in PAGES.items() if commands(text) or blocks(text, "python")])
def test_a_page_runs(page):
    shutil.copytree(os.environ["COPPICE_MANUAL_FILES"], "work")
    os.mkdir("arm")
    for command in commands(PAGES[page]):
        # Many large frames would take long.
        smaller = " --size 64x48" if re.search("--frames|--turntable", command) else ""
        subprocess.run(command + smaller, shell=True, check=True, cwd="work")
    Path("work/page.py").write_text("\n".join(blocks(PAGES[page], "python")), encoding="utf-8")
    subprocess.run([sys.executable, "-B", "page.py"], check=True, cwd="work")


def test_the_graph_runs():
    [graph] = blocks(PAGES["graph-format.md"], "xml")
    Path("area.xml").write_text(graph)
    assert coppice.Procedure("area.xml").run()["area"] == 2 * 1.5


def test_every_link_leads_somewhere():
    def anchors(text):
        return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                for title in re.findall(r"(?m)^#+ (.*)", text)]

    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        prose = re.sub(r"(?ms)^```.*?^```", "", text)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
            target = folder / (path or name)
            assert target.exists(), (name, path)
            assert not anchor or anchor in anchors(target.read_text("utf-8")), (name, path, anchor)
