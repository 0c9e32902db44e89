"""Tells a sweep's own files from the user's. A file is removed only if its checksum was recorded.

A frame may have a hundred files. So their checksums are in a list of the frame's own, which is
written before them, and the manifest has only the checksum of that list.
"""

import os
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from .. import _native
from .._errors import CoppiceWarning
from ._frame_layout import Layout
from ._job import digest, digest_of_file, list_of_checksums
from ._manifest import edited_name, set_aside, writing

# By the files' names.
Checksums = dict[str, str]
# The list for the annotation files, of all splits.
ANNOTATIONS = ".annotations.sha256"


class FrameFolder:
    def __init__(self, path: Path, layout: Layout) -> None:
        self.path = path
        self.layout = layout

    def read_list(self, name: str, checksum: str | None = None) -> Checksums | None:
        """None if it is missing, or does not have the checksum."""
        try:
            data = (self.path / name).read_bytes()
        except FileNotFoundError:
            return None
        if checksum not in (None, digest(data)):
            return None
        listed = {line[66:]: line[:64] for line in data.decode(errors="replace").splitlines()}
        return {file: known for file, known in listed.items()
                if file and not os.path.isabs(file) and ".." not in file.split("/")}

    def listed_frames(self) -> list[str]:
        with suppress(FileNotFoundError):
            return sorted(filter(str.isdecimal, os.listdir(self.path / self.layout.checksums)))
        return []

    def files(self) -> Iterator[str]:
        """All that are in the frames' folders."""
        for top in self.layout.frame_folders():
            for folder, _, names in os.walk(self.path / top):
                inner = Path(folder).relative_to(self.path).as_posix()
                yield from (f"{inner}/{name}" for name in names)

    def remove(self, name: str) -> None:
        """With what a stopped worker had written of it."""
        file = self.path / name
        with writing(file):
            file.unlink(missing_ok=True)
            file.with_name(f".{file.name}.part").unlink(missing_ok=True)
        with suppress(OSError):
            os.removedirs(file.parent)  # Only empty ones.

    def discard(self, old: Checksums, new: Mapping[str, bytes]) -> None:
        """Makes way for new files. An old one that has been edited is set aside."""
        for name, checksum in old.items():
            file = self.path / name
            if file.is_file() and (found := digest_of_file(file)) != checksum:
                if name not in new or found != digest(new[name]):
                    set_aside(file, found)
            if name not in new:
                self.remove(name)

    def discard_frame(self, frame: str, unlisted: Checksums) -> None:
        name = f"{self.layout.checksums}/{frame}"
        self.discard(unlisted | (self.read_list(name) or {}), {})
        self.remove(name)

    def foreign_annotations(self) -> list[str]:
        recorded = self.read_list(ANNOTATIONS) or {}
        return [name for name in self.layout.annotation_files(self.path, shared=False)
                if name not in recorded]

    def discard_annotations(self) -> None:
        """Those that have been edited stay until they are in the way."""
        recorded = self.read_list(ANNOTATIONS) or {}
        for name in self.layout.annotation_files(self.path, shared=False):
            if digest_of_file(self.path / name) == recorded.get(name):
                self.remove(name)
                del recorded[name]
        self._record_annotations(recorded)

    def _record_annotations(self, checksums: Checksums) -> None:
        listed = list_of_checksums(dict(sorted(checksums.items())))
        _native._write_file(self.path / ANNOTATIONS, listed)

    def _stamps(self) -> dict[str, tuple[int, int]]:
        names = self.layout.annotation_files(self.path)
        return {name: (status.st_ino, status.st_mtime_ns)
                for name in names for status in [(self.path / name).stat()]}

    def write_annotations(self, finish: Callable[[], None]) -> None:
        """Keeps a copy of each edited file that `finish` replaces."""
        recorded, before = self.read_list(ANNOTATIONS) or {}, self._stamps()
        found = {name: digest_of_file(self.path / name) for name in before}
        copies = {name: edited_name(self.path / name, checksum)
                  for name, checksum in found.items() if checksum != recorded.get(name)}
        try:
            for name, copy in copies.items():
                with writing(copy):
                    shutil.copyfile(self.path / name, copy)
            finish()
        finally:
            written = {name: digest_of_file(self.path / name)
                       for name, stamp in self._stamps().items() if stamp != before.get(name)}
            replaced = [name for name in copies if written.get(name, found[name]) != found[name]]
            for name in copies.keys() - replaced:
                copies[name].unlink(missing_ok=True)
            self._record_annotations(recorded | written)
        for name in replaced:
            message = f"{self.path / name} had been changed, and is kept as {copies[name].name}"
            warnings.warn(message, CoppiceWarning)
