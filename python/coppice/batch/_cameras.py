"""Pictures of one scene from many cameras."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from .. import _native
from .._errors import Error, UsageError
from ._dependencies import listed
from ._job import Item, Job, digest, digest_of_json, silence_warnings
from ._pictures import (
    disable_hysteresis, fingerprint_of_options, portable_options, renderer_for, write_picture,
)
from ._sweep import File, Progress, by_name, sweep

# It is never written. Its references to fonts and pages start from the sweep's folder.
SCENE_NAME = "scene.glb"
Loaded = tuple[_native.Scene, _native._DependencyLog]
# A scene with pages is not kept, since what one view has loaded would show in the next.
Prepared = tuple[_native.Renderer, Loaded | None]


@dataclass
class _CameraJob(Job):
    glb: bytes
    up_axis: Literal["x", "y", "z"]
    options: dict[str, Any]
    faults: list[str]  # Of the file that the scene was loaded from.

    def prepare(self, worker: int | None) -> Prepared:
        loaded = self._load()
        paged = loaded[0].root.find(type=_native.PagedGroup)
        return renderer_for(self.options, worker), None if paged else loaded

    def _load(self) -> Loaded:
        scene = _native.Scene(up_axis=self.up_axis)
        loaded, log = _native._load_own_scene(self.glb, self.base / SCENE_NAME)
        # The same root as the program's, so that paths read the same.
        scene.root.visible, scene.root.enabled = loaded.visible, loaded.enabled
        scene.root.layers, scene.root.fixed_id = loaded.layers, loaded.fixed_id
        scene.root.name = loaded.name
        children = loaded.children
        loaded.clear()
        for child in children:
            scene.add(child)
        disable_hysteresis(scene)
        return scene, log

    def make(self, prepared: Prepared, item: Item, folder: Path) -> dict[str, Any]:
        renderer, kept = prepared
        scene, log = kept or self._load()
        # Pages arrive in any order, and their ids with them.
        record = write_picture(
            renderer, scene, item.request, self.options, folder / item.name, renumber=not kept
        )
        if not kept and any(page.failed for page in scene.root.find_all(type=_native.PagedGroup)):
            raise Error("a page in its range failed: " + "; ".join(scene.warnings))
        dependencies = listed(log.entries(), self.base)
        return record | {"warnings": self.faults + scene.warnings, "dependencies": dependencies}


def _items_of_cameras(scene: _native.Scene) -> list[Item]:
    cameras = [
        path
        for camera in scene.root.find_all(type=_native.Camera)
        for path in camera.paths()
        if all(
            node.visible and node.enabled and getattr(node, "on", True)
            and not isinstance(node, _native.Instances)
            for node in path.nodes
        )
    ]
    if not cameras:
        raise UsageError("the scene shows no camera, so the sweep needs views")
    return [
        _item(name, _native.View.from_camera(path), {"camera": str(path)})
        for name, path in by_name(cameras).items()
    ]


def _item(name: str, view: _native.View, description: dict[str, Any]) -> Item:
    if not isinstance(view, _native.View):
        raise UsageError(f"view {name} is {view!r}, and not a coppice.View")
    *state, lens = view.__getstate__()
    return Item(name, view, digest_of_json([state, repr(lens), description]), description)


def _packed(scene: _native.Scene, base: Path) -> bytes:
    pages = scene.root.find_all(type=_native.PagedGroup)
    for page in pages:
        if page.failed:
            page.unload()
    glb = _native.save_to_memory(scene.root, base / SCENE_NAME, keep_axes=True, current_pose=True)
    # The save tries only the pages that it cannot refer to, such as those that are not allowed.
    if any(page.failed for page in pages):
        raise Error("a page failed: " + "; ".join(scene.warnings))
    return glb


def sweep_cameras(
    scene: _native.Scene | File,
    views: Mapping[str, _native.View] | Iterable[_native.View] | None,
    folder: File,
    *,
    scheduler: Any = None,
    workers: int | None = None,
    progress: Progress = True,
    **options: Any,
) -> list[dict[str, Any]]:
    """Renders a scene or a file from each view into `folder`, and returns the manifest's items.

    With None for the views, it uses the scene's own cameras. The options are those of
    `coppice.render`, such as `size` and `depth`. The scene is sent to the workers as it is now.
    For the other arguments, see `sweep_procedure`.
    """
    options = portable_options(options)
    settings = fingerprint_of_options(options)
    if isinstance(scene, _native.Node):
        raise UsageError("a sweep takes a scene or a file: add the node to a coppice.Scene")
    source, faults = None, []
    base = Path(folder).resolve()
    with warnings.catch_warnings():
        silence_warnings()
        if not isinstance(scene, _native.Scene):
            source, model = Path(scene).resolve(), _native.load(scene)
            scene, faults = _native.Scene(up_axis=model.up_axis), model.warnings
            scene.add(model.root)
        glb = _packed(scene, base)
    fingerprint = digest_of_json([digest(glb), scene.up_axis, settings])
    job = _CameraJob(fingerprint, source, base, glb, scene.up_axis, options, faults)
    if views is None:
        items = _items_of_cameras(scene)
    else:
        items = [_item(name, view, {}) for name, view in by_name(views).items()]
    return sweep(job, items, folder, scheduler, workers, progress)
