"""The files of one picture, for either kind of sweep."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .. import _native
from .._errors import UsageError
from ._job import digest, digest_of_json, plain


def portable_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as workers get them. Refuses wrong ones, before any worker starts."""
    if not isinstance(options, Mapping):
        raise UsageError(f"a picture's options are a dict, such as {{}}, and not {options!r}")
    for name, value in options.items():
        if name == "view":
            raise UsageError("'view' is not an option of a sweep's pictures")
        try:
            _native._check_render_options(_native.Scene(), **{name: value})
        except TypeError:
            raise UsageError(f"pictures have no option '{name}' that takes {value!r}") from None
    if (sky := options.get("sky")) is None:
        return dict(options)
    fields = [name for name, member in vars(_native.Sky).items() if isinstance(member, property)]
    return {**options, "sky": {name: plain(getattr(sky, name)) for name in fields}}


def fingerprint_of_options(options: Mapping[str, Any]) -> str:
    described = dict(options)
    if options.get("environment") is not None:
        panorama = np.ascontiguousarray(options["environment"])
        described["environment"] = [panorama.shape, digest(panorama.tobytes())]
    return digest_of_json(described)


def device_of_worker(
    chosen: str | None, worker: int | None, gpu_count: Callable[[], int] = _native.gpu_count
) -> str | None:
    """Deals the GPUs out to a local cluster's workers, if the choice leaves that open."""
    if worker is None or (chosen or os.environ.get("COPPICE_DEVICE") or "gpu") != "gpu":
        return chosen
    count = gpu_count()
    return f"gpu:{worker % count}" if count > 1 else chosen


def renderer_for(options: Mapping[str, Any], worker: int | None) -> _native.Renderer:
    return _native.Renderer(device_of_worker(options.get("device"), worker))


def disable_hysteresis(scene: _native.Scene) -> None:
    """Keeps a picture from depending on the one that the worker drew before it."""
    for levels in scene.root.find_all(type=_native.Lod):
        levels.hysteresis = 0


def _ids_of(picture: _native.Picture, renumber: bool) -> tuple[Any, dict[int, str]]:
    """If asked, those that are not fixed are numbered in the order of their paths."""
    paths = {id_: str(path) for id_, path in picture.paths.items()}
    if not renumber:
        return picture.ids, paths
    automatic = [id_ for id_, path in picture.paths.items() if path.node.fixed_id != id_]
    new = {id_: 2**31 + at for at, id_ in enumerate(sorted(automatic, key=paths.__getitem__))}
    old, places = np.unique(picture.ids, return_inverse=True)
    ids = np.array([new.get(id_, id_) for id_ in old.tolist()], dtype=np.uint32)[places]
    return ids.reshape(picture.ids.shape), {new.get(id_, id_): path for id_, path in paths.items()}


def write_picture(
    renderer: _native.Renderer, scene: _native.Scene, view: _native.View | None,
    options: Mapping[str, Any], stem: Path, renumber: bool = False,
) -> dict[str, Any]:
    """Returns the files' names and the camera, for the manifest."""
    options = {name: value for name, value in options.items() if name != "device"}
    if options.get("sky") is not None:
        options["sky"] = _native.Sky(**options["sky"])
    picture = renderer.render(scene, view, **options)
    files = {}
    if options.get("color", True):
        files["color"] = f"{stem.name}.color.png"
        picture.save(stem.with_name(files["color"]))
    arrays = {name: getattr(picture, name) for name in ("depth", "normals") if options.get(name)}
    paths: dict[int, str] = {}
    if options.get("ids"):
        arrays["ids"], paths = _ids_of(picture, renumber)
    for output, array in arrays.items():
        files[output] = f"{stem.name}.{output}.npy"
        np.save(stem.with_name(files[output]), array)

    lens = picture.view.intrinsics_at(picture.size)
    curve = {"model": lens.model, "distortion": lens.distortion.tolist()}
    record = {
        "files": files,
        "projection": "perspective" if picture.view.height is None else "orthographic",
        "intrinsics": {
            "fx": lens.fx, "fy": lens.fy, "cx": lens.cx, "cy": lens.cy,
            "width": picture.size[0], "height": picture.size[1],
            **(curve if lens.model != "pinhole" or curve["distortion"] else {}),
        },
        "pose": {
            "world_from_camera": picture.view.pose.tolist(),
            "world_from_opencv_camera": picture.view.opencv_pose.tolist(),
        },
    }
    if options.get("ids"):
        record["paths"] = {str(id_): path for id_, path in sorted(paths.items())}
    return record
