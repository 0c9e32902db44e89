"""The files that an item was made from, as its record lists them."""

import os
from collections.abc import Iterable
from pathlib import Path

from .. import _native

# The states of the files that were `read`, and of those that were `missing`, by their paths.
Listed = dict[str, dict[str, str]]


def _relative(file: Path, base: Path) -> str:
    """So that a project can be moved. A `..` is kept, since it may follow a link."""
    fold = file.parts.index("..") if ".." in file.parts else len(file.parts)
    return Path(os.path.relpath(Path(*file.parts[:fold]), base), *file.parts[fold:]).as_posix()


def listed(dependencies: Iterable[_native._Dependency], base: Path) -> Listed:
    states: Listed = {"read": {}, "missing": {}}
    for each in dependencies:
        known = states["missing" if each.missing else "read"]
        path = _relative(each.file, base)
        # A file that changed while the item was made has no one state.
        known[path] = each.state if known.get(path, each.state) == each.state else ""
    return {kind: dict(sorted(files.items())) for kind, files in states.items() if files}


class Checker:
    """Looks at each file once, however many items were made from it."""

    def __init__(self, base: Path) -> None:
        self._base = base
        self._verdicts: dict[tuple[str, str, str], bool] = {}

    def are_current(self, dependencies: Listed) -> bool:
        return all(
            self._is_current(kind, path, state)
            for kind, files in dependencies.items()
            for path, state in files.items()
        )

    def _is_current(self, kind: str, path: str, state: str) -> bool:
        key = kind, path, state
        if key not in self._verdicts:
            dependency = _native._Dependency(self._base / path, kind == "missing", state)
            self._verdicts[key] = dependency.is_current()
        return self._verdicts[key]
