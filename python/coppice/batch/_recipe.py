"""How a sweep's frames are made, and whether that has changed since an earlier run."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._fingerprint import Fingerprint
from ._frame_files import Formats
from ._job import digest_of_json

# What `if_changed="keep"` may pass over, since the files stay of one kind.
MAY_DIFFER = {"the scene", "the frame function", "Coppice's version"}

# Run in this process, a function may fill a cache or a log that it refers to. It is still the same
# function. These are the texts and parts from before such runs, by the texts from after.
_ORIGINALS: dict[str, tuple[str, dict[str, str]]] = {}


@contextmanager
def fingerprints(
    functions: dict[str, Any], run_here: bool
) -> Iterator[tuple[dict[str, str], dict[str, dict[str, str]]]]:
    """Gives the functions' texts and parts, by their names."""
    texts: dict[str, str] = {}
    parts: dict[str, dict[str, str]] = {}
    for name, function in functions.items():
        found = Fingerprint(function)
        texts[name], parts[name] = _ORIGINALS.get(found.text, (found.text, found.parts))
    generators = random.getstate(), np.random.get_state()
    try:
        yield texts, parts
    finally:
        if run_here:
            for name, function in functions.items():
                _ORIGINALS[Fingerprint(function).text] = texts[name], parts[name]
            random.setstate(generators[0])
            np.random.set_state(generators[1])


def described_formats(formats: Formats) -> str:
    def ordered(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {str(key): ordered(each) for key, each in value.items()}
        return sorted(value) if isinstance(value, (set, frozenset, range)) else value

    # Each split has a manifest of its own.
    return digest_of_json({name: ordered({**options, "split": None})
                           for name, options in formats.items()})


@dataclass
class Recipe:
    """How the frames are made."""

    made_by: dict[str, str]
    # For each function, the checksums of what it uses. They only serve to name a change.
    parts: dict[str, dict[str, str]]
    if_changed: str

    def changes(self, old: dict[str, Any]) -> list[str]:
        return [key for key in old["made_by"] | self.made_by
                if old["made_by"].get(key) != self.made_by.get(key)]

    def refusal(self, old: dict[str, Any], done: int) -> str | None:
        changed = self.changes(old)
        may_keep = MAY_DIFFER.issuperset(changed)
        if not changed or self.if_changed == "redo" or (may_keep and self.if_changed == "keep"):
            return None
        # The innermost come first.
        parts = [next((name for name, checksum in self.parts.get(key, {}).items()
                       if old.get("parts", {}).get(key, {}).get(name, checksum) != checksum), None)
                 for key in changed]
        named = [f"{key} (in `{part}`)" if part else key for key, part in zip(changed, parts)]
        return (
            f"{' and '.join(named)} changed since the {done} frames here were made: choose "
            "another folder, or pass if_changed='redo' to replace them"
            + (", or if_changed='keep' to go on from them" if may_keep else "")
        )
