"""The folder of a sweep of frames, which holds one sweep for each split."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from .._errors import Error, UsageError
from ._frame_files import Formats, FrameStore, finish
from ._frame_folder import Checksums, FrameFolder
from ._frame_layout import number_in
from ._frame_models import SharedModels
from ._job import Item, Job, Product
from ._manifest import Manifest, Record
from ._recipe import Recipe


class FrameManifest(Manifest):
    # A mistake in the user's function need not be found in every frame.
    patience = 10

    def __init__(self, store: FrameStore, job: Job, formats: Formats, recipe: Recipe) -> None:
        super().__init__(store.folder, job)
        self._store = store
        self._formats = formats
        self._recipe = recipe
        self._files = FrameFolder(self.folder, store.layout)
        self._models = SharedModels(self.folder, store.layout)
        # The files of frames whose lists are lost.
        self._unlisted: dict[str, Checksums] = defaultdict(dict)
        # This run's frames, and how many of them came before each class's first model.
        self._added: list[str] = []
        self._added_before: dict[int, int] = {}

    def read(self) -> None:
        layout = self._store.layout
        if not (self.folder / f"manifest.{layout.split}.json").exists():
            super().read()
            if self.header.get("frames", {}).get("split", layout.split) == layout.split:
                return
        layout.ending = f".{layout.split}"
        self.file = self.folder / f"manifest{layout.ending}.json"
        self.journal = self.folder / f".manifest{layout.ending}.journal"
        self.header = {}
        super().read()

    def claim(self, items: list[Item]) -> list[Item]:
        """Finished frames past the items are repaired too, since the annotations list them all."""
        layout, old = self._store.layout, self.header.get("frames")
        if self.records and old is None:
            raise Error("this folder holds another kind of sweep: choose another", self.folder)
        self._store.pictures = max((each["pictures"] for each in self._finished()), default=0)
        before = replace(layout, formats=old.get("formats", layout.formats)) if old else None
        claimed = before.entries(self.folder) if before else []
        new = [self.folder / name for name in layout.entries(self.folder) if name not in claimed]
        self._refuse([entry for entry in new if entry.is_file() or any(entry.glob("*"))])
        if before is not None and old is not None:
            self._take_over(FrameFolder(self.folder, before), old, len(items))
        self._models = SharedModels(self.folder, layout)
        self.header["frames"] = {"split": layout.split, "formats": sorted(layout.formats),
                                 "made_by": self._recipe.made_by, "parts": self._recipe.parts}
        self._save(list(self.records.values()))
        repairs = [Item(each["name"], each["seed"], "", {}) for each in self._finished()
                   if not self._is_done(each["name"])]
        self._store.repairs = {item.name for item in repairs}
        return repairs + [item for item in items if not self._is_finished(item.name)]

    def _refuse(self, foreign: list[Any]) -> None:
        if foreign:
            first = min(foreign, key=lambda name: ("/." in f"/{name}", name))  # Not a hidden one.
            more = f", with {len(foreign) - 1} more" * (len(foreign) > 1)
            raise Error(f"this is not the sweep's own, and is in its way{more}: choose another "
                        "folder, or make room", self.folder / first)

    def _take_over(self, files: FrameFolder, old: dict[str, Any], count: int) -> None:
        """Leaves only the frames that this run goes on from."""
        done, changed = len(self._finished()), bool(self._recipe.changes(old))
        if done and (refusal := self._recipe.refusal(old, done)):
            raise Error(refusal, self.folder)
        foreign = self._survey(files)
        if done and not (changed and self._recipe.if_changed == "redo"):
            self._refuse([name for name, frame in foreign.items() if frame < count])
            self._discard_unfinished(files)
            return
        unlisted = [name for frame, names in self._unlisted.items() if self._is_finished(frame)
                    for name in names]
        self._refuse([*foreign, *unlisted, *files.foreign_annotations()])
        if changed:
            self.records, self._store.pictures = {}, 0
        self._discard_unfinished(files)
        files.discard_annotations()
        models = SharedModels(self.folder, files.layout)
        models.remove(models.classes())
        self._refuse(list(self._survey(self._files)))

    def _survey(self, files: FrameFolder) -> dict[str, int]:
        """Finds the unlisted files. Returns others' files that are named as a frame's, by name."""
        unfinished = {frame: files.read_list(f"{files.layout.checksums}/{frame}") or {}
                      for frame in files.listed_frames() if not self._is_finished(frame)}
        own = {name for listed in unfinished.values() for name in listed}
        lost = {frame for frame, listed in unfinished.items() if not listed}
        lost |= {each["name"] for each in self._finished() if self._listed(each["name"]) is None}
        foreign = {}
        for name in files.files():
            if name in own or (found := number_in(name)) is None:
                continue
            number, of_picture = found
            frame = f"{number // (self._store.pictures or 1) if of_picture else number:06}"
            was_skipped = of_picture and self.records.get(frame, {}).get("pictures") == 0
            if was_skipped or not (frame in lost or self._is_finished(frame)):
                foreign[name] = int(frame)
            elif frame in lost:
                self._unlisted[frame][name] = ""
        return foreign

    def _discard_unfinished(self, files: FrameFolder) -> None:
        """Workers write frames that the sweep, if it is stopped, never hears of."""
        for frame in files.listed_frames():
            if not self._is_finished(frame):
                files.discard_frame(frame, self._unlisted.pop(frame, {}))
        for partial in (self.folder / files.layout.checksums).glob(".*.part"):
            partial.unlink()

    def _is_finished(self, frame: str) -> bool:
        return frame in self.records and "error" not in self.records[frame]

    def _finished(self) -> list[Record]:
        return [record for record in self.records.values() if "error" not in record]

    def _listed(self, frame: str) -> Checksums | None:
        name = f"{self._store.layout.checksums}/{frame}"
        return self._files.read_list(name, self.records[frame]["sha256"].get(name, ""))

    def _is_done(self, frame: str) -> bool:
        listed = self._listed(frame)
        return listed is not None and all(map(self._is_whole, listed, listed.values()))

    def add(self, item: Item, product: Product) -> None:
        self._store.check(item.name, product)
        if product.shared:
            self._add_models(item.name, product.shared)
        if item.name in self._store.repairs:
            self._files.discard(self._listed(item.name) or self._unlisted[item.name], product.files)
        if product.files:
            self._store.write(product)
        record: Record = {
            "name": item.name, "seed": item.request, "files": {}, "warnings": [], "sha256": {},
            **product.record,
        }
        self._log(record)
        self.records[item.name] = record
        self._store.repairs.discard(item.name)
        self._added.append(item.name)

    def _add_models(self, frame: str, offered: dict[str, bytes]) -> None:
        if (clash := self._models.clash(offered)) is None:
            known = self._models.classes()
            self._models.add(offered)
            self._added_before |= dict.fromkeys(self._models.classes() - known, len(self._added))
            return
        model, cause = clash
        first = f"{model.picture // self._store.pictures:06}"
        if model.split != self._store.layout.split:
            first = f"picture {model.picture} of '{model.split}'"
            raise UsageError(f"frame {frame} differs from {first}: {cause}")
        if model.class_id in self._added_before and int(frame) < int(first):
            # The later frame came first. As in a serial run, it is the one at fault, and any since
            # may share its shape.
            start = self._added_before[model.class_id]
            for name in self._added[start:]:
                del self.records[name]
            self._models.remove({id_ for id_, at in self._added_before.items() if at >= start})
            frame, first = first, frame
        raise UsageError(f"frame {frame} differs from frame {first}: {cause}")

    def close(self, items: list[Item]) -> list[Record]:
        # In the order of the frames, however they came.
        self.records = dict(sorted(self.records.items(), key=lambda each: int(each[0])))
        self._discard_unfinished(self._files)
        records = super().close(items)
        # Until frames are repaired, the old annotations may say more of them than their records do.
        if not self._store.repairs:
            self._files.write_annotations(lambda: finish(self._formats, self._store))
        return records
