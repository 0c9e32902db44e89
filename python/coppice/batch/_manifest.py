"""A sweep's folder: its files, and the record of which are whole and current."""

import json
import os
import sys
import time
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .._errors import CoppiceWarning, Error
from ._job import Item, Job, Product, digest

VERSION = 1
Record = dict[str, Any]


@contextmanager
def writing(file: Path) -> Iterator[None]:
    """Words a failure, such as a full disk, as the engine does."""
    try:
        yield
    except OSError as error:
        raise Error(f"cannot be written: {error.strerror}", file) from None


def edited_name(file: Path, checksum: str) -> Path:
    return file.with_name(f".{file.name}.{checksum[:16]}.edited")


def set_aside(file: Path, checksum: str) -> None:
    """An edit cannot be told from damage, so the file is made again and the old one is kept."""
    kept = file.replace(edited_name(file, checksum))
    warnings.warn(f"{file} had been changed, and is kept as {kept.name}", CoppiceWarning)


def _lock(handle: int, folder: Path) -> None:
    import fcntl

    # The workers of a program that has just been killed take a moment to end.
    deadline = time.monotonic() + 1
    while True:
        try:
            return fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise Error("another sweep is using this folder", folder) from None
            time.sleep(0.01)
        except OSError:
            return  # Some network disks have no locks.


@contextmanager
def locked(folder: Path) -> Iterator[list[int]]:
    """Makes the folder, and keeps other sweeps out of it. A kill lets go too.

    Gives the descriptors that hold the lock, for processes that may write in the folder.
    """
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        yield []
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        _lock(handle, folder)
        yield [handle]
    finally:
        os.close(handle)


class Manifest(ABC):
    """Records go to a journal as items end, so a sweep that is killed loses none of them."""

    # After this many failures in a row, the sweep gives up.
    patience: int | None = None

    def __init__(self, folder: Path, job: Job) -> None:
        self.folder = folder
        self.job = job
        self.file = folder / "manifest.json"
        self.journal = folder / ".manifest.journal"
        self.records: dict[str, Record] = {}
        self.header: dict[str, Any] = {}

    @abstractmethod
    def claim(self, items: list[Item]) -> list[Item]:
        """Returns what must be made. Raises if that would remove files that are not its own."""

    @abstractmethod
    def add(self, item: Item, product: Product) -> None:
        """Writes its files, and records them."""

    def read(self) -> None:
        self.records = self._read_file()
        self.records.update(self._read_journal())

    def _read_file(self) -> dict[str, Record]:
        if not self.file.exists():
            return {}
        try:
            manifest = json.loads(self.file.read_bytes())
            version = manifest["coppice_manifest"]
            if version > VERSION:
                raise Error(f"version {version} needs a later Coppice", self.file)
            records = {record["name"]: record for record in manifest.pop("items")}
            self.header = manifest
            return records
        except (ValueError, KeyError, TypeError) as error:
            raise Error(
                f"this is not a sweep's manifest ({error!r}): remove it, or choose another folder",
                self.file,
            ) from None

    def _read_journal(self) -> Iterator[tuple[str, Record]]:
        if not self.journal.exists():
            return
        with self.journal.open("rb") as journal:
            for line in journal:
                try:
                    record = json.loads(line)
                except ValueError:
                    continue  # Cut short by a kill.
                # Each line would otherwise have its own copy of the keys.
                yield record["name"], {sys.intern(key): value for key, value in record.items()}

    def _log(self, record: Record) -> None:
        with writing(self.journal), self.journal.open("ab") as journal:
            journal.write(b"\n" + json.dumps(record).encode())

    def _is_whole(self, name: str, checksum: str) -> bool:
        file = self.folder / name
        return file.is_file() and digest(file.read_bytes()) == checksum

    def _save(self, records: list[Record]) -> None:
        """Only once the manifest is on the disk can the journal go."""
        partial = self.folder / ".manifest.json.part"
        start = json.dumps({"coppice_manifest": VERSION, **self.header}).removesuffix("}")
        try:
            with writing(self.file), partial.open("w", encoding="utf-8") as file:
                file.write(f'{start}, "items": [\n')
                for index, record in enumerate(records):
                    file.write(",\n" * (index > 0) + json.dumps(record))
                file.write("\n]}\n")
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.file)
        finally:
            partial.unlink(missing_ok=True)
        self.journal.unlink(missing_ok=True)

    def close(self, items: list[Item]) -> list[Record]:
        """Lists the items in order. Those of earlier sweeps follow, as their files remain."""
        others = dict(self.records)
        own = [others.pop(item.name) for item in items if item.name in others]
        self._save([*own, *others.values()])
        return own
