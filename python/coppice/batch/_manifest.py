"""A sweep's folder: its files, and the record of which are whole and current."""

import json
import os
from pathlib import Path
from typing import Any

from .._errors import Error
from ._job import Item, Job, Product, digest, digest_of_json

VERSION = 1
Record = dict[str, Any]


def write_whole(file: Path, data: bytes) -> None:
    part = file.with_name(f".{file.name}.part")
    part.write_bytes(data)
    os.replace(part, file)


class Manifest:
    """Records go to a journal as items end, so a sweep that is killed loses none of them."""

    def __init__(self, folder: Path, job: Job) -> None:
        self.folder = folder
        self.job = job
        self.file = folder / "manifest.json"
        self.journal = folder / ".manifest.journal"
        folder.mkdir(parents=True, exist_ok=True)
        self.records: dict[str, Record] = self._read_file() | self._read_journal()

    def _read_file(self) -> dict[str, Record]:
        if not self.file.exists():
            return {}
        try:
            manifest = json.loads(self.file.read_bytes())
            version = manifest["coppice_manifest"]
            if version > VERSION:
                raise Error(f"{self.file}: version {version} needs a later Coppice")
            return {record["name"]: record for record in manifest["items"]}
        except (ValueError, KeyError, TypeError) as error:
            raise Error(
                f"{self.file}: this is not a sweep's manifest ({error!r}): "
                "remove it, or choose another folder"
            ) from None

    def _read_journal(self) -> dict[str, Record]:
        records = {}
        for line in self.journal.read_bytes().splitlines() if self.journal.exists() else []:
            try:
                record = json.loads(line)
            except ValueError:
                continue  # Cut short by a kill.
            records[record["name"]] = record
        return records

    def _key(self, item: Item) -> str:
        return digest_of_json([self.job.fingerprint, item.fingerprint])

    def _is_whole(self, name: str, checksum: str) -> bool:
        file = self.folder / name
        return file.is_file() and digest(file.read_bytes()) == checksum

    def is_done(self, item: Item) -> bool:
        record = self.records.get(item.name)
        return (
            record is not None
            and record["key"] == self._key(item)
            and "error" not in record
            and all(self._is_whole(name, known) for name, known in record["sha256"].items())
        )

    def add(self, item: Item, product: Product) -> None:
        for name, data in product.files.items():
            write_whole(self.folder / name, data)
        record = {
            "name": item.name,
            **item.description,
            "files": {},
            "warnings": [],
            **product.record,
            "sha256": {name: digest(data) for name, data in product.files.items()},
            "key": self._key(item),
        }
        self.records[item.name] = record
        with self.journal.open("a", encoding="utf-8") as journal:
            journal.write("\n" + json.dumps(record))

    def close(self, items: list[Item]) -> list[Record]:
        """Lists the items in order. Those of earlier sweeps follow, as their files remain."""
        others = dict(self.records)
        own = [others.pop(item.name) for item in items if item.name in others]
        lines = ",\n".join(json.dumps(record) for record in [*own, *others.values()])
        write_whole(
            self.file, f'{{"coppice_manifest": {VERSION}, "items": [\n{lines}\n]}}\n'.encode()
        )
        self.journal.unlink(missing_ok=True)
        return own
