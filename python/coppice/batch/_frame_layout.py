"""Where a sweep of frames puts its files."""

import re
from dataclasses import dataclass
from pathlib import Path

PLAIN = "files"
RECORDS = ".records"

_FRAME_FILE = re.compile(r"""
    (?: (?P<scene>\d{6})/(?:rgb|depth|mask|mask_visib)/ | (?P<arrays>arrays[^/]*/) | (?<=/) )
    (?P<number>\d{6,}) (?: (?:_\d{6})?\.(?:png|jpg) | \.color\.png | \.camera\.json | \..+\.npy | )$
""", re.VERBOSE)


@dataclass
class Layout:
    """Its names are relative to the sweep's folder. Those of folders are without a last slash."""

    formats: list[str]
    split: str
    # Sets a split's files apart from those of the folder's first. BOP has a place for each split.
    ending: str = ""

    @property
    def checksums(self) -> str:
        return f".checksums{self.ending}"

    @property
    def arrays(self) -> str:
        return f"arrays{self.ending}"

    @property
    def frames(self) -> str:
        return f"frames{self.ending}"

    def prefix(self, format: str) -> str:
        """Of the files of COCO or BOP."""
        ending = self.ending if format == "coco" else ""
        return f"{format}{ending}/" if ending or len(self.formats) > 1 else ""

    def _of_formats(self, **names: list[str]) -> list[str]:
        return [self.prefix(format) + name
                for format in self.formats for name in names.get(format, ())]

    def frame_folders(self) -> list[str]:
        return [self.arrays, *([self.frames] if PLAIN in self.formats else []), *self._of_formats(
            coco=["images", "depth", f"{RECORDS}/coco"], bop=[self.split, f"{RECORDS}/{self.split}"]
        )]

    def _shares_models(self, folder: Path) -> bool:
        groups = (folder / self.prefix("bop") / RECORDS).glob("*/")
        return any(group.name not in (self.split, "models", "coco") for group in groups)

    def entries(self, folder: Path) -> list[str]:
        """The files and folders that the sweep writes in, less those that another split shares."""
        models = [] if self._shares_models(folder) else ["models", "camera.json"]
        return [self.checksums, *self.frame_folders(),
                *self._of_formats(coco=["annotations.json"], bop=models)]

    def annotation_files(self, folder: Path, shared: bool = True) -> list[str]:
        """Those in the folder with names such as `finish` writes.

        shared: whether to count those that another split shares.
        """
        bop = [f"{self.split}/*/scene_{kind}.json" for kind in ("camera", "gt", "gt_info")]
        if shared or not self._shares_models(folder):
            bop += ["camera.json", "models/models_info.json", f"models/obj_{'[0-9]' * 6}*.ply"]
        patterns = self._of_formats(coco=["annotations.json"], bop=bop)
        return sorted(file.relative_to(folder).as_posix()
                      for pattern in patterns for file in folder.glob(pattern))


def number_in(name: str) -> tuple[int, bool] | None:
    """If a frame's file could have this name: its number, and whether that is a picture's."""
    if not (match := _FRAME_FILE.search(name)):
        return None
    return 1000 * int(match["scene"] or 0) + int(match["number"]), not match["arrays"]
