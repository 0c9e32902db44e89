"""A scene as the workers get it."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .. import _native
from .._errors import Error, UsageError
from ._job import digest, silence_warnings
from ._pictures import disable_hysteresis
from ._sweep import File

Loaded = tuple[_native.Scene, _native._DependencyLog]


def _glb_of(scene: _native.Scene, name: Path) -> bytes:
    pages = scene.root.find_all(type=_native.PagedGroup)
    for page in pages:
        if page.failed:
            page.unload()
    glb = _native.save_to_memory(scene.root, name, keep_axes=True, current_pose=True)
    # The save tries only the pages that it cannot refer to, such as those that are not allowed.
    if any(page.failed for page in pages):
        raise Error("a page failed: " + "; ".join(scene.warnings))
    return glb


@dataclass
class PackedScene:
    glb: bytes
    # It is never written. References to fonts and pages start from its folder.
    name: Path
    up_axis: Literal["x", "y", "z"]
    # The file that the scene was loaded from, and its warnings.
    source: Path | None
    faults: list[str]

    @staticmethod
    def of(scene: _native.Scene | File, base: Path) -> tuple[_native.Scene, "PackedScene"]:
        """Also returns the scene itself, or the one that it has made for a file."""
        if isinstance(scene, _native.Node):
            raise UsageError("a sweep takes a scene or a file: add the node to a coppice.Scene")
        name, source, faults = base / "scene.glb", None, []
        with warnings.catch_warnings():
            silence_warnings()
            if not isinstance(scene, _native.Scene):
                source, model = Path(scene).resolve(), _native.load(scene)
                scene, faults = _native.Scene(up_axis=model.up_axis), model.warnings
                scene.add(model.root)
            return scene, PackedScene(_glb_of(scene, name), name, scene.up_axis, source, faults)

    def fingerprint(self) -> list[str]:
        return [digest(self.glb), self.up_axis]

    def load(self) -> Loaded:
        scene = _native.Scene(up_axis=self.up_axis)
        loaded, log = _native._load_own_scene(self.glb, self.name)
        # The same root as the program's, so that paths read the same.
        for name in ("visible", "enabled", "layers", "fixed_id", "class_id", "name"):
            setattr(scene.root, name, getattr(loaded, name))
        children = loaded.children
        loaded.clear()
        for child in children:
            scene.add(child)
        disable_hysteresis(scene)
        return scene, log
