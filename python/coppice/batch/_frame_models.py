"""BOP has one model for each class, but a worker knows only the shapes that it has seen.

So each worker offers a model with its earliest frame of a class, and the sweep compares those.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .. import _native
from .._errors import Error
from ._frame_layout import RECORDS, Layout


class Model(NamedTuple):
    class_id: int
    split: str
    picture: int
    name: str

    @staticmethod
    def named(name: str) -> "Model":
        class_id, split, picture, _ = Path(name).name.split(".")
        return Model(int(class_id), split, int(picture), name)


class SharedModels:
    """The folder has the earliest model of each class and split."""

    def __init__(self, folder: Path, layout: Layout) -> None:
        self._folder = folder
        self._split = layout.split
        inner = f"{layout.prefix('bop')}{RECORDS}/models"
        files = (folder / inner).glob("[0-9]*.*.[0-9]*.ply") if "bop" in layout.formats else ()
        self._models = sorted(Model.named(f"{inner}/{file.name}") for file in files)

    def classes(self) -> set[int]:
        return {model.class_id for model in self._models}

    def clash(self, offered: dict[str, bytes]) -> tuple[Model, str] | None:
        """A model of the folder's that has another shape, and how they differ."""
        for name, data in offered.items():
            class_id = Model.named(name).class_id
            for model in [each for each in self._models if each.class_id == class_id]:
                known = model.name, (self._folder / model.name).read_bytes()
                try:
                    _native._DatasetEncoder.compare_models((name, data), known)
                except Error as error:
                    return model, str(error)
        return None

    def add(self, offered: dict[str, bytes]) -> None:
        for name, data in offered.items():
            new = Model.named(name)
            old = [model for model in self._models if model[:2] == new[:2]]
            if all(new < model for model in old):
                _native._write_file(self._folder / name, data)
                self._models.append(new)
                self._remove(old)

    def remove(self, classes: set[int]) -> None:
        """Those of other splits stay."""
        self._remove([model for model in self._models
                      if model.split == self._split and model.class_id in classes])

    def _remove(self, models: Iterable[Model]) -> None:
        for model in models:
            (self._folder / model.name).unlink(missing_ok=True)
            self._models.remove(model)
