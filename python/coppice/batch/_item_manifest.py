"""The folder of variants or views, which other sweeps and the user's own files may share."""

from collections.abc import Iterable
from pathlib import Path

from .. import _native
from .._errors import Error
from ._dependencies import Checker
from ._job import Item, Job, Product, digest, digest_of_json
from ._manifest import Manifest, Record, set_aside


class ItemManifest(Manifest):
    def __init__(self, folder: Path, job: Job) -> None:
        super().__init__(folder, job)
        self._source = None if job.source is None else str(job.source)
        self._checker = Checker(job.base)
        self._owners: dict[str, str] = {}

    def read(self) -> None:
        super().read()
        if "frames" in self.header:
            raise Error("this folder holds a sweep of frames: choose another", self.folder)
        self._owners = {
            file: name for name, record in self.records.items() for file in record["sha256"]
        }

    def _key(self, item: Item) -> str:
        return digest_of_json([_native._VERSION, self.job.fingerprint, item.fingerprint])

    def is_done(self, item: Item) -> bool:
        record = self.records.get(item.name)
        return (
            record is not None
            and record.get("key") == self._key(item)
            and "error" not in record
            and all(self._is_whole(name, known) for name, known in record["sha256"].items())
            and self._checker.are_current(record.get("dependencies", {}))
        )

    def claim(self, items: list[Item]) -> list[Item]:
        """Returns those that must be made. Raises if that would remove another sweep's files."""
        missing = [item for item in items if not self.is_done(item)]
        for item in missing:
            record = self.records.get(item.name)
            if record and record["sha256"] and not self._is_of_this_sweep(record, item):
                of = f", of {record['source']}" if record.get("source") else ""
                raise Error(
                    f"the item {item.name} here is from another sweep{of}: choose another folder "
                    "or other names, or remove the manifest to have its files replaced",
                    self.folder,
                )
        for item in items:
            if item.name in self.records:
                self.records[item.name]["source"] = self._source
        return missing

    def _is_of_this_sweep(self, record: Record, item: Item) -> bool:
        if ("inputs" in record) != ("inputs" in item.description):
            return False  # One is a variant, and the other a view.
        old, new = record.get("source", self._source), self._source
        was_moved = old and new and Path(old).name == Path(new).name and not Path(old).exists()
        return old == new or bool(was_moved)

    def _inputs_among(self, names: Iterable[str], product: Product) -> list[str]:
        read = product.record.get("dependencies", {}).get("read", {})
        inputs = {(self.job.base / path).resolve() for path in read} | {self.job.source}
        return [name for name in names if (self.folder / name).resolve() in inputs]

    def _clashes(self, item: Item, product: Product) -> list[str]:
        """The files that would replace an input, another item's file or an unrelated sidecar."""
        named = {*product.record.get("files", {}).values()}
        named |= {*product.record.get("picture", {}).get("files", {}).values()}

        def is_foreign(name: str, data: bytes) -> bool:
            if name in self._owners:
                return self._owners[name] != item.name
            if name in named or self._is_whole(name, digest(data)):
                return False
            # With the manifest removed, a sidecar is known by the model that was saved with it.
            models = [self.folder / each for each in named if Path(each).stem == Path(name).stem]
            return not any(each.is_file() and b"Coppice" in each.read_bytes() for each in models)

        there = [name for name in product.files if (self.folder / name).exists()]
        foreign = [name for name in there if is_foreign(name, product.files[name])]
        return self._inputs_among(there, product) + foreign

    def _clear_away(self, old: dict[str, str], new: dict[str, bytes], spared: list[str]) -> None:
        """What an item made before would pass for a part of it. What has been edited stays."""
        for name, checksum in old.items():
            file = self.folder / name
            is_inside = not Path(name).anchor and ".." not in Path(name).parts
            if name in new and file.is_file():
                if (found := digest(file.read_bytes())) not in (checksum, digest(new[name])):
                    set_aside(file, found)
            elif is_inside and name not in spared and self._is_whole(name, checksum):
                file.unlink()

    def add(self, item: Item, product: Product) -> None:
        old = self.records.get(item.name, {}).get("sha256", {})
        spared = self._inputs_among(old, product)
        if clashes := self._clashes(item, product):
            cause = f"it would replace {clashes[0]}, which is an input or not its own"
            product = Product(record={"error": cause})
        for name in old:
            self._owners.pop(name, None)
        self._clear_away(old, product.files, spared)
        record: Record = {
            "name": item.name,
            "source": self._source,
            **item.description,
            "files": {},
            "warnings": [],
            "dependencies": {},
            **product.record,
            "sha256": {name: digest(data) for name, data in product.files.items()},
            "key": self._key(item),
        }
        # The record goes first, so that no file is ever on the disk without an owner. Until all are
        # written, their checksums show that the item is not done.
        self.records[item.name] = record | {"error": "the sweep was stopped while writing it"}
        self._log(record)
        for name, data in product.files.items():
            _native._write_file(self.folder / name, data)
            self._owners[name] = item.name
        self.records[item.name] = record
