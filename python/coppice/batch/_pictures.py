"""The files of one picture, for any kind of sweep."""

import io
import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .. import _native
from .._errors import UsageError
from ._job import Product, digest, digest_of_json, plain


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


def forget_history(scene: _native.Scene) -> None:
    """Keeps a picture from depending on the edits and pictures that the worker made before it.

    An edit of the root has the placement table made again. Draw order, automatic ids, the box that
    shadows are fitted to, and LOD levels then follow from the graph alone.
    """
    for _ in range(2):
        scene.root.visible = not scene.root.visible


def disable_hysteresis(scene: _native.Scene) -> None:
    """That is enough for a scene that is never edited."""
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


def render_keywords(options: Mapping[str, Any]) -> dict[str, Any]:
    """From `portable_options`, for `Renderer.render`."""
    keywords = {name: value for name, value in options.items() if name != "device"}
    if keywords.get("sky") is not None:
        keywords["sky"] = _native.Sky(**keywords["sky"])
    return keywords


def npy_bytes(array: Any) -> bytes:
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return file.getvalue()


def _output(picture: _native.Picture, name: str) -> Any:
    try:
        return getattr(picture, name)
    except UsageError:
        return None


def picture_product(picture: _native.Picture, stem: str, renumber: bool = False) -> Product:
    """A file for each of its outputs. The record has their names, and the camera."""
    arrays = {name: _output(picture, name) for name in ("color", "depth", "normals", "ids")}
    paths: dict[int, str] = {}
    if arrays["ids"] is not None:
        arrays["ids"], paths = _ids_of(picture, renumber)
    if (labels := _output(picture, "labels")) is not None:
        arrays |= {name: getattr(labels, name) for name in ("classes", "instances", "links")}
    files, contents = {}, {}
    for output, array in arrays.items():
        if array is not None:
            is_color = output == "color"
            files[output] = f"{stem}.{output}.{'png' if is_color else 'npy'}"
            contents[files[output]] = _native._encode_png(array) if is_color else npy_bytes(array)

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
    if "ids" in files:
        record["paths"] = {str(id_): path for id_, path in sorted(paths.items())}
    return Product(dict(sorted(contents.items())), record)
