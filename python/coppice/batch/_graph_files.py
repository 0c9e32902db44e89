"""Tells when a graph, or a file that it names, has changed."""

import os
from pathlib import Path
from xml.etree import ElementTree

from .. import _native
from .._errors import Error
from ._job import digest


def named_file(text: str, folder: Path) -> Path | None:
    """The file that a value such as `parts/tree.xml#branch` names, if there is one."""
    for name in (text, text.partition("#")[0]):
        file = folder / name.replace("\\", "/")
        if os.path.isfile(file):
            return file.resolve()
    return None


def _logic_of(file: Path) -> ElementTree.Element | None:
    """A graph without its layout, which changes no result. None for any other file."""
    if file.suffix.lower() != ".xml":
        return None
    try:
        root = ElementTree.fromstring(_native._tidy_graph_xml(file))
    except (Error, ElementTree.ParseError):
        return None
    for graph in list(root.iter("graph")):
        for layout in graph.findall("layout"):
            graph.remove(layout)
    return root


def digests_of_files(first: Path) -> list[str]:
    """Of a graph or a model, and of the files that it calls or reads, in turn."""
    files, digests = [first.resolve()], []
    for file in files:  # It grows meanwhile.
        logic = _logic_of(file)
        if logic is None:
            parts = sorted(part.resolve() for part in _native._files_of_model(file))
            for part in dict.fromkeys([file, *parts]):
                digests.append(digest(part.read_bytes()) if os.path.isfile(part) else "")
            continue
        digests.append(digest(repr([(each.tag, each.attrib) for each in logic.iter()]).encode()))
        for parameter in logic.iter("parameter"):
            text = parameter.get("value") or parameter.get("default") or ""
            named = named_file(text, file.parent)
            if named and named not in files:
                files.append(named)
    return digests
