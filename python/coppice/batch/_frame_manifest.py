"""The folder of a sweep of frames, which holds that one sweep.

A frame may have a hundred files. So their checksums are in a list of the frame's own, and the
manifest has only the checksum of that list.
"""

import os
import shutil

from .._errors import Error
from ._frame_files import CHECKSUMS, Formats, FrameStore, finish, top_entries
from ._job import Item, Job, Product
from ._manifest import Manifest, Record

# What `if_changed="keep"` may pass over, since the files stay of one kind.
MAY_DIFFER = {"the scene", "the frame function", "Coppice's version"}


class FrameManifest(Manifest):
    # A mistake in the user's function need not be found in every frame.
    patience = 10

    def __init__(
        self, store: FrameStore, job: Job, formats: Formats, made_by: dict[str, str],
        if_changed: str,
    ) -> None:
        super().__init__(store.folder, job)
        self._store = store
        self._formats = formats
        self._made_by = made_by
        self._if_changed = if_changed

    def claim(self, items: list[Item]) -> list[Item]:
        entries = top_entries(self._formats)
        old = self.header.get("frames", {"entries": []})
        if self.records and "frames" not in self.header:
            raise Error("this folder holds another kind of sweep: choose another", self.folder)
        for entry in [self.folder / name for name in entries if name not in old["entries"]]:
            if entry.is_file() or any(entry.glob("*")):
                raise Error("this is not the sweep's own, and would be replaced: choose another "
                            "folder", entry)
        if "made_by" in old and self._must_start_again(old["made_by"]):
            for name in old["entries"]:
                self._remove(name)
            self.records = {}
        self.header["frames"] = {"made_by": self._made_by, "entries": entries}
        self._save(list(self.records.values()))
        missing = [item for item in items if not self._is_done(item)]
        counts = (record.get("pictures", 0) for record in self.records.values())
        self._store.pictures = max(counts, default=0)
        self._store.repairs = {item.name for item in missing if self._checksums(item)}
        return missing

    def _must_start_again(self, made_by: dict[str, str]) -> bool:
        changed = [key for key in made_by | self._made_by
                   if made_by.get(key) != self._made_by.get(key)]
        done = sum("error" not in record for record in self.records.values())
        if not changed or not done or self._if_changed == "redo":
            return bool(changed)
        may_keep = MAY_DIFFER.issuperset(changed)
        if may_keep and self._if_changed == "keep":
            return False
        raise Error(
            f"{' and '.join(changed)} changed since the {done} frames here were made: choose "
            "another folder, or pass if_changed='redo' to replace them"
            + (", or if_changed='keep' to go on from them" if may_keep else ""),
            self.folder,
        )

    def _remove(self, name: str) -> None:
        entry = self.folder / name
        if name in ("", "..") or entry.name != name:
            return
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink(missing_ok=True)

    def _checksums(self, item: Item) -> dict[str, str]:
        """Of the files that it was made with. None, if their list is not whole."""
        name = f"{CHECKSUMS}/{item.name}"
        checksum = self.records.get(item.name, {}).get("sha256", {}).get(name)
        if checksum is None or not self._is_whole(name, checksum):
            return {}
        lines = (self.folder / name).read_text(encoding="utf-8").splitlines()
        return {line[66:]: line[:64] for line in lines} | {name: checksum}

    def _is_done(self, item: Item) -> bool:
        checksums = self._checksums(item)
        return bool(checksums) and all(map(self._is_whole, checksums, checksums.values()))

    def add(self, item: Item, product: Product) -> None:
        if item.name in self._store.repairs:
            self._clear_away(self._checksums(item), product.files)
        self._store.write(item.name, product)
        record: Record = {
            "name": item.name, "seed": item.request, "files": {}, "warnings": [], "sha256": {},
            **product.record,
        }
        self._log(record)
        self.records[item.name] = record

    def _remove_partial_files(self) -> None:
        """A worker may be stopped in the middle of one."""
        for entry in self.header["frames"]["entries"]:
            for folder, _, names in os.walk(self.folder / entry):
                for name in names:
                    if name.endswith(".part") and name.startswith("."):
                        os.remove(os.path.join(folder, name))

    def close(self, items: list[Item]) -> list[Record]:
        # In the order of the frames, however they came.
        self.records = dict(sorted(self.records.items(), key=lambda each: int(each[0])))
        self._remove_partial_files()
        records = super().close(items)
        finish(self._formats, self.folder)
        return records
