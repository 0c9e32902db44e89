"""The files of one frame, in each of a sweep's formats."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .. import _native
from .._errors import UsageError
from ._frame_layout import PLAIN, Layout
from ._job import Product, digest, list_of_checksums, plain
from ._pictures import npy_bytes, picture_product
from ._sweep import safe_name

# The writer's options, by the format.
Formats = dict[str, dict[str, Any]]
GivenFormats = str | Iterable[str] | Mapping[str, Mapping[str, Any]]
WRITER_OPTIONS = ("class_names", "classes", "depth_scale", "jpeg", "split")


def formats_of(given: GivenFormats, common: dict[str, Any]) -> Formats:
    """Refuses wrong options, before any worker starts."""
    formats: Formats = {}
    for name in [given] if isinstance(given, str) else given:
        if name not in ("coco", "bop", PLAIN):
            raise UsageError(f"a format is 'coco', 'bop' or 'files', and not {name!r}")
        own = given[name] if isinstance(given, Mapping) else {}
        formats[name] = {key: each for key, each in {**common, **own}.items() if each is not None}
        for key, value in formats[name].items():
            try:
                _native._DatasetEncoder(name, **{key: value})
            except TypeError:
                raise UsageError(f"writers have no option '{key}' that takes {value!r}") from None
    if not formats:
        raise UsageError("the sweep has no format")
    if list(formats) == [PLAIN] and formats[PLAIN]:
        raise UsageError(f"'{next(iter(formats[PLAIN]))}' is an option of COCO and BOP only")
    return formats


def layout_of(formats: Formats) -> Layout:
    options = formats.get("bop", next(iter(formats.values())))
    return Layout(list(formats), options.get("split", "train"))


def _encoders(formats: Formats) -> dict[str, _native._DatasetEncoder]:
    return {name: _native._DatasetEncoder(name, **options)
            for name, options in formats.items() if name != PLAIN}


def extras_product(stem: str, extras: Mapping[str, Any]) -> Product:
    """Arrays become files, and other values go into the manifest."""
    product = Product(record={"files": {}})
    for key, value in extras.items():
        if not isinstance(key, str) or not key or safe_name(key) != key:
            raise UsageError(f"{key!r} cannot be a file's name: try {safe_name(f'{key}_')!r}")
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            product.record["files"][key] = file = f"{stem}.{key}.npy"
            product.files[file] = npy_bytes(np.ascontiguousarray(value).reshape(value.shape))
        else:
            product.record.setdefault("values", {})[key] = plain(value)
    return product


@dataclass
class FrameStore:
    """Writes frames into the sweep's folder. Workers on this machine each have a copy."""

    folder: Path
    layout: Layout
    pictures: int = 0  # In each frame that has any.
    # The frames that have old files, which only the manifest may replace.
    repairs: set[str] = field(default_factory=set)

    def check(self, name: str, product: Product) -> None:
        pictures = product.record.get("pictures", 0)
        self.pictures = self.pictures or pictures
        if pictures not in (0, self.pictures):
            raise UsageError(
                f"frame {name} has {pictures} pictures, and another {self.pictures}: their numbers "
                "in the data set need every frame to have equally many, or none"
            )

    def write(self, product: Product) -> None:
        """Takes the frame's own files out of `product`."""
        _native._write_files(self.folder, product.files)
        product.files = {}


def finish(formats: Formats, store: FrameStore) -> None:
    for format, encoder in _encoders(formats).items():
        encoder.finish(store.folder / store.layout.prefix(format))


class FrameEncoder:
    def __init__(self, formats: Formats, layout: Layout) -> None:
        self._layout = layout
        self._encoders = [(layout.prefix(format), f"{format}/" * (len(formats) > 1), encoder)
                          for format, encoder in _encoders(formats).items()]

    def add(self, product: Product, name: str, pictures: list[_native.Picture]) -> None:
        """Adds the pictures' files to the frame's, and ahead of all the list of their checksums."""
        for index, picture in enumerate(pictures):
            ending = f".{index}" if len(pictures) > 1 else ""
            number = int(name) * len(pictures) + index
            for output, file in self._add_picture(product, picture, number):
                if product.record["files"].setdefault(output + ending, file) != file:
                    raise UsageError(f"an array cannot be called '{output}', as the picture's is")
        listed = list_of_checksums({file: digest(data) for file, data in product.files.items()})
        list_name = f"{self._layout.checksums}/{name}"
        product.files = {list_name: listed} | product.files
        product.record["pictures"] = len(pictures)
        product.record["sha256"] = {list_name: digest(listed)}

    def _add_picture(
        self, product: Product, picture: _native.Picture, number: int
    ) -> Iterable[tuple[str, str]]:
        """Gives the files that the manifest names, by their outputs."""
        for folder, kind, encoder in self._encoders:
            shared, files = encoder.encode(picture, number)
            product.shared |= {folder + file: data for file, data in shared.items()}
            product.files |= {folder + file: data for file, data in files.items()}
            # The last is the record.
            for output, file in zip(("color", "depth"), list(files)[:-1]):
                yield kind + output, folder + file
        if PLAIN in self._layout.formats:
            stem = f"{self._layout.frames}/{number:06}"
            made = picture_product(picture, stem)
            yield from made.record.pop("files").items()
            product.files |= made.files | {f"{stem}.camera.json": json.dumps(made.record).encode()}
            yield "camera", f"{stem}.camera.json"
