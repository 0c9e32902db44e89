"""Pictures of one scene from many cameras."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import _native
from .._errors import Error, UsageError
from ._dependencies import listed
from ._item_manifest import ItemManifest
from ._job import Item, Job, Product, digest_of_json
from ._packed_scene import Loaded, PackedScene
from ._pictures import (
    fingerprint_of_options, picture_product, portable_options, render_keywords, renderer_for,
)
from ._sweep import File, Progress, by_name, sweep

# A scene with pages is not kept, since what one view has loaded would show in the next.
Prepared = tuple[_native.Renderer, Loaded | None]


@dataclass
class _CameraJob(Job):
    scene: PackedScene
    options: dict[str, Any]

    def prepare(self, worker: int | None) -> Prepared:
        loaded = self.scene.load()
        paged = loaded[0].root.find(type=_native.PagedGroup)
        return renderer_for(self.options, worker), None if paged else loaded

    def make(self, prepared: Prepared, item: Item) -> Product:
        renderer, kept = prepared
        scene, log = kept or self.scene.load()
        picture = renderer.render(scene, item.request, **render_keywords(self.options))
        if not kept and any(page.failed for page in scene.root.find_all(type=_native.PagedGroup)):
            raise Error("a page in its range failed: " + "; ".join(scene.warnings))
        # Pages arrive in any order, and their ids with them.
        product = picture_product(picture, item.name, renumber=not kept)
        product.record["warnings"] = self.scene.faults + scene.warnings
        product.record["dependencies"] = listed(log.entries(), self.base)
        return product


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
    base = Path(folder).resolve()
    scene, packed = PackedScene.of(scene, base)
    fingerprint = digest_of_json([*packed.fingerprint(), settings])
    job = _CameraJob(fingerprint, packed.source, base, packed, options)
    if views is None:
        items = _items_of_cameras(scene)
    else:
        items = [_item(name, view, {}) for name, view in by_name(views).items()]
    return sweep(ItemManifest(Path(folder), job), items, scheduler, workers, progress)
