"""What a worker is asked for, and what it sends back."""

import hashlib
import json
import os
import random
import threading
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from .. import _native
from .._errors import CoppiceWarning, Error, UsageError


def global_generators() -> list[Any]:
    """Those behind the functions of `random` and `np.random`."""
    return [getattr(draw, "__self__") for draw in (random.random, np.random.rand)]


def _simpler(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise UsageError(f"a batch takes numbers, text, vectors and paths, and not {value!r}")


def _with_simple_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.item() if isinstance(key, np.generic) else key: _with_simple_keys(each)
                for key, each in value.items()}
    return list(map(_with_simple_keys, value)) if isinstance(value, (list, tuple)) else value


def _json(value: object, **options: Any) -> str:
    try:
        try:
            return json.dumps(value, **options)
        except TypeError:
            return json.dumps(_with_simple_keys(value), **options)
    except UsageError:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise UsageError(f"{value!r:.80} cannot be written as JSON: {error}") from None


def plain(value: object) -> Any:
    """`value` in the types that JSON has. A number that is not finite becomes text."""
    return json.loads(_json(value, default=_simpler), parse_constant=str)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of_file(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def list_of_checksums(checksums: dict[str, str]) -> bytes:
    """As `sha256sum` prints it."""
    return "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items()).encode()


def digest_of_json(value: object) -> str:
    def tagged(other: Any) -> Any:
        # As a colour, bytes are sRGB, and the same numbers in a list may not be.
        is_bytes = getattr(other, "dtype", None) == np.uint8
        return {"uint8": other.tolist()} if is_bytes else _simpler(other)

    return digest(_json(value, default=tagged, sort_keys=True).encode())


@dataclass(frozen=True, slots=True)
class Item:
    """One variant, one camera or one frame."""

    name: str
    request: Any
    # Of all that sets this item apart. With the job's own, it tells whether files are current.
    fingerprint: str
    # What the manifest says of the request.
    description: dict[str, Any]


# A worker that is given this only prepares.
NO_ITEM = Item("", None, "", {})


@dataclass
class Product:
    """The files travel as bytes, so workers need no disk in common with the program."""

    files: dict[str, bytes] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)
    # Files that belong to the whole sweep. Only the program writes them.
    shared: dict[str, bytes] = field(default_factory=dict)
    # A mistake that no other item would escape, and that ends the sweep.
    fatal: Error | None = None


@dataclass
class Job(ABC):
    """What all the items of a sweep share. It is pickled."""

    fingerprint: str
    # The graph or the model that is swept, or None for a scene of the program's.
    source: Path | None
    # Where the paths of the items' dependencies start.
    base: Path
    # The program's folders, by the function that it gave them to.
    folders: dict[str, list[Path]] = field(init=False, default_factory=lambda: _native._FOLDERS)
    cache_budget: int | None = field(init=False, default_factory=lambda: _native._CACHE_BUDGET)
    # Tells the sweeps apart on a worker that outlives them.
    serial: str = field(init=False, default="")

    @abstractmethod
    def prepare(self, worker: int | None) -> Any:
        """Loads what `make` needs. Each of a worker's threads calls it once.

        worker: its number, if the cluster is a local one.
        """

    @abstractmethod
    def make(self, prepared: Any, item: Item) -> Product:
        """The item's files, and its part of the manifest."""


class _Prepared(threading.local):
    serial: str | None = None
    value: Any = None


_prepared = _Prepared()


def forget_prepared() -> None:
    _prepared.serial, _prepared.value = None, None


def _adopt_settings(job: Job) -> None:
    if job.cache_budget is not None:
        _native.set_cache_budget(job.cache_budget)
    for function, folders in job.folders.items():
        for folder in [each for each in folders if each.is_dir()]:
            getattr(_native, function)(folder)


def produce(job: Job, item: Item, worker: int | None = None) -> Product:
    """Bad input fails this item alone."""
    try:
        if _prepared.serial != job.serial:
            forget_prepared()
            _adopt_settings(job)
            _prepared.value, _prepared.serial = job.prepare(worker), job.serial
        return Product() if item == NO_ITEM else job.make(_prepared.value, item)
    except Error as error:
        return Product(record={"error": str(error)})


def silence_warnings() -> None:
    """They go into the manifest, and the sweep issues each once."""
    warnings.simplefilter("ignore", CoppiceWarning)
