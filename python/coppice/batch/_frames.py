"""A data set from one scene, which the user's function randomises for each frame."""

import operator
import os
import random
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .. import _native
from .._errors import Error, UsageError
from ._fingerprint import Fingerprint
from ._frame_files import (
    WRITER_OPTIONS, Formats, FrameEncoder, FrameStore, GivenFormats, extras_product, formats_of,
    layout_of,
)
from ._frame_layout import PLAIN, Layout
from ._frame_manifest import FrameManifest
from ._job import Item, Job, Product
from ._packed_scene import PackedScene
from ._pictures import (
    fingerprint_of_options, forget_history, portable_options, render_keywords, renderer_for,
)
from ._recipe import Recipe, described_formats, fingerprints
from ._sweep import File, Progress, sweep

# Seeds fit a procedure's integer input. Those of sweeps lie a golden section of the range apart.
SEEDS = 2**31
SEED_STRIDE = 1_327_217_885
SHOTS = (_native.View, _native.Camera, _native.NodePath, _native.Picture)


@dataclass
class _Stage:
    """What a worker keeps between frames."""

    state: Any
    scenes: list[_native.Scene]
    pages: list[_native.PagedGroup]
    renderer: _native.Renderer
    keywords: dict[str, Any]
    encoder: FrameEncoder


def _scenes_in(state: Any) -> list[_native.Scene]:
    if isinstance(state, Mapping):
        members = list(state.values())
    elif isinstance(state, (list, tuple)):
        members = list(state)
    else:
        names = [*getattr(state, "__dict__", ()), *getattr(state, "__slots__", ())]
        members = [getattr(state, name, None) for name in names]
    scenes = {id(each): each for each in [state, *members] if isinstance(each, _native.Scene)}
    return list(scenes.values())


def _flattened(result: Any, extras: dict[str, Any]) -> Iterator[Any]:
    """The views and pictures in what the function has returned. The rest goes into `extras`."""
    if isinstance(result, SHOTS):
        yield result
    elif isinstance(result, _native.Pictures):
        yield from (result[index] for index in range(len(result)))
    elif isinstance(result, _native.StereoPair):
        yield from (result.left, result.right)
        extras |= {"disparity": result.disparity, "occluded": result.occluded}
    elif isinstance(result, Mapping):
        yield from (value for value in result.values() if isinstance(value, SHOTS))
        extras |= {key: value for key, value in result.items() if not isinstance(value, SHOTS)}
    elif isinstance(result, (list, tuple)):
        for each in result:
            yield from _flattened(each, extras)
    else:
        raise UsageError("the frame function returns views, cameras, pictures or a dict of values, "
                         f"and not {result!r:.80}")


def _described(error: Exception) -> str:
    """With the last line of the user's own that it came through."""
    package = os.path.dirname(os.path.dirname(__file__)) + os.sep
    calls = [call for call in traceback.extract_tb(error.__traceback__)
             if not call.filename.startswith(package) and "-packages" not in call.filename]
    place = "".join(f" ({Path(call.filename).name}, line {call.lineno})" for call in calls[-1:])
    kind = "" if isinstance(error, Error) else f"{type(error).__name__}: "
    return f"{kind}{error}{place}"


def _seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


@dataclass
class _FrameJob(Job):
    build: Callable[[], Any] | PackedScene
    frame: Callable[[Any, int], Any]
    formats: Formats
    layout: Layout
    options: dict[str, Any]
    # Unless they may be on other machines, the workers write their own files. One process could not
    # keep up with many of them.
    store: FrameStore | None

    def prepare(self, worker: int | None) -> _Stage | Error:
        _seed_global_generators(0)
        try:
            state = self.build.load()[0] if isinstance(self.build, PackedScene) else self.build()
            renderer = renderer_for(self.options, worker)
        except Exception as error:
            return Error(f"the scene cannot be built: {_described(error)}")
        scenes = _scenes_in(state)
        pages = [page for each in scenes for page in each.root.find_all(type=_native.PagedGroup)]
        encoder = FrameEncoder(self.formats, self.layout)
        return _Stage(state, scenes, pages, renderer, render_keywords(self.options), encoder)

    def make(self, prepared: _Stage | Error, item: Item) -> Product:
        if isinstance(prepared, Error):
            return Product(fatal=prepared)
        for page in prepared.pages:
            page.unload()
        for scene in prepared.scenes:
            forget_history(scene)
        _seed_global_generators(item.request)
        extras: dict[str, Any] = {}
        try:
            shots = list(_flattened(self.frame(prepared.state, item.request), extras))
            product = extras_product(f"{self.layout.arrays}/{item.name}", extras)
        except Exception as error:
            return Product(record={"error": _described(error)})
        pictures = [self._picture(prepared, shot) for shot in shots]
        texts = [text for each in pictures for text in each.warnings]
        texts += [text for each in prepared.scenes for text in each.warnings]
        texts += self.build.faults if isinstance(self.build, PackedScene) else []
        product.record["warnings"] = list(dict.fromkeys(texts))
        try:
            prepared.encoder.add(product, item.name, pictures)
        except Error as error:
            # It is the wrong kind of picture, and an encoder may count on files that are now lost.
            return Product(fatal=UsageError(f"frame {item.name}: {error}"))
        if self.store is not None and item.name not in self.store.repairs:
            try:
                self.store.check(item.name, product)
                self.store.write(product)
            except Error as error:
                return Product(fatal=error)
        return product

    @staticmethod
    def _picture(stage: _Stage, shot: Any) -> _native.Picture:
        if isinstance(shot, _native.Picture):
            return shot
        if len(stage.scenes) != 1:
            raise UsageError(
                f"`build` gave {len(stage.scenes)} scenes, but a view needs one: return the scene, "
                "or a tuple, a dict or an object that holds it"
            )
        view = shot if isinstance(shot, _native.View) else _native.View.from_camera(shot)
        forget_history(stage.scenes[0])
        return stage.renderer.render(stage.scenes[0], view, **stage.keywords)


def _whole_number(name: str, value: Any) -> int:
    if not hasattr(value, "__index__") or value < 0:
        raise UsageError(f"the {name} is a whole number from 0, and not {value!r}")
    return operator.index(value)


def sweep_frames(
    build: Callable[[], Any] | _native.Scene | File,
    frame: Callable[[Any, int], Any],
    count: int,
    folder: File,
    *,
    seed: int = 0,
    format: GivenFormats = "coco",
    if_changed: Literal["refuse", "redo", "keep"] = "refuse",
    scheduler: Any = None,
    workers: int | None = None,
    progress: Progress = True,
    **options: Any,
) -> list[dict[str, Any]]:
    """Makes a data set of `count` frames in `folder`, and returns the manifest's items.

    build: each worker calls it once. It returns a scene, or a tuple, a dict or an object that holds
        one. A scene or a model's file will do in its place.
    frame: takes what `build` returned, and a seed. It randomises the scene, and returns a view, a
        camera, a picture, a dict of arrays and values to store, or a list of these.
    seed: chooses the frames' seeds. With 0, they are the frames' numbers.
    format: "coco", "bop", "files", a list of them, or a dict with each one's writer's options.
    if_changed: what becomes of frames in the folder that were made in another way.
    options: those of `coppice.render`, such as `size`, and of the writers, such as `class_names`.
    For the other arguments, see `sweep_procedure`.
    """
    count, seed = _whole_number("count", count), _whole_number("seed", seed)
    if not callable(frame):
        raise UsageError(f"`frame` is a function of the scene and a seed, and not {frame!r}")
    if if_changed not in ("refuse", "redo", "keep"):
        raise UsageError(f"if_changed is 'refuse', 'redo' or 'keep', and not {if_changed!r}")
    common = {key: options.pop(key) for key in WRITER_OPTIONS if key in options}
    formats = formats_of(format, common)
    if list(formats) != [PLAIN]:
        options = {"labels": True, "depth": True} | options
    options = portable_options(options)
    made_by = {f"the option {key}": fingerprint_of_options({key: options[key]})[:16]
               for key in sorted(options)}
    made_by |= {"the seed": str(seed), "Coppice's version": _native._VERSION,
                "the format or a writer's option": described_formats(formats)}

    base = Path(folder).resolve()
    stage: Callable[[], Any] | PackedScene
    stage = build if callable(build) else PackedScene.of(build, base)[1]
    described: object = stage
    if isinstance(stage, PackedScene):
        described = stage.fingerprint()
        if held := Fingerprint(frame).engine_types:
            raise UsageError(
                f"the frame function uses a {held[0]} of this program's, but is given a copy of "
                "the scene: find the nodes in that, or pass a function that builds the scene"
            )
    store = FrameStore(base, layout_of(formats))
    job = _FrameJob("", None, base, stage, frame, formats, store.layout, options,
                    store if scheduler is None else None)
    nothing: dict[str, Any] = {}
    items = [Item(f"{index:06}", (seed * SEED_STRIDE + index) % SEEDS, "", nothing)
             for index in range(count)]
    functions = {"the scene": described, "the frame function": frame}
    with fingerprints(functions, workers == 0) as (texts, parts):
        manifest = FrameManifest(store, job, formats, Recipe(texts | made_by, parts, if_changed))
        return sweep(manifest, items, scheduler, workers, progress)
