"""The course of any sweep: find what is missing, make it, and record it."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from .._errors import CoppiceWarning, Error, UsageError
from ._cluster import Products, produce_here, produce_on_cluster
from ._job import Item, digest
from ._manifest import Manifest, Record, locked

File = str | os.PathLike[str]
Progress = bool | Callable[[int, int], object]
T = TypeVar("T")


class BatchError(Error):
    """Some items failed. Another run keeps those that are done."""

    failures: dict[str, str] = {}


def safe_name(text: str) -> str:
    """With only the characters that every system allows, and short enough to start a file's."""
    name = re.sub(r"[^\w.,=+-]|^\.", "_", text)
    encoded = name.encode()
    if len(encoded) <= 100:
        return name
    return f"{encoded[:80].decode(errors='ignore')}-{digest(encoded)[:16]}"


def by_name(requests: Mapping[str, T] | Iterable[T]) -> dict[str, T]:
    """Requests without names are numbered."""
    if not isinstance(requests, Iterable):
        raise UsageError(f"a sweep takes a list or a dict by name, and not {requests!r}")
    if not isinstance(requests, Mapping):
        return {f"{index:04}": request for index, request in enumerate(requests)}
    for name in requests:
        if not isinstance(name, str) or not name or safe_name(name) != name:
            raise UsageError(f"{name!r} cannot be a file's name: try {safe_name(f'{name}_')!r}")
    return dict(requests)


@contextmanager
def _reporter(progress: Progress, done: int, total: int) -> Iterator[Callable[[int, int], object]]:
    if callable(progress):
        yield progress
        return
    try:
        from tqdm.auto import tqdm
    except ImportError:
        yield lambda _done, _total: None
        return
    # With None, the bar shows on a terminal or in a notebook only.
    with tqdm(initial=done, total=total, unit="item", disable=None if progress else True) as bar:
        yield lambda count, _total: bar.update(count - bar.n)


def _report_problems(records: list[Record], manifest: Path, ending: str) -> None:
    counts = Counter(text for record in records for text in set(record["warnings"]))
    for text, count in sorted(counts.items()):
        warnings.warn(f"{text} ({count} of {len(records)} items)", CoppiceWarning, stacklevel=4)

    failures = {record["name"]: record["error"] for record in records if "error" in record}
    if failures:
        name, cause = next(iter(failures.items()))
        error = BatchError(
            f"{len(failures)} of {len(records)} items failed; first {name}: {cause}{ending}",
            manifest,
        )
        error.failures = failures
        raise error


def _complete(
    manifest: Manifest, products: Products, done: int, total: int, progress: Progress
) -> str:
    """If it gives up, returns the words that say so."""
    failures = 0
    failed_before = {name for name, record in manifest.records.items() if "error" in record}
    with closing(products), _reporter(progress, done, total) as report:
        report(done, total)
        for item, product in products:
            if product.fatal is not None:
                raise product.fatal
            manifest.add(item, product)
            done += 1
            report(done, total)
            if "error" not in product.record:
                failures = 0
            elif item.name not in failed_before:
                failures += 1
            if failures == manifest.patience and done < total:
                return (f". The sweep gave up at {item.name}, after {failures} new failures in a "
                        f"row, and {total - done} items were not tried")
    return ""


def sweep(
    manifest: Manifest, items: list[Item], scheduler: Any, workers: int | None, progress: Progress
) -> list[Record]:
    if workers is not None and (workers < 0 or scheduler is not None):
        raise UsageError("workers must be 0 or more, and cannot go with a scheduler")
    with locked(manifest.folder) as locks:
        manifest.read()
        missing = manifest.claim(items)
        asked = {item.name for item in items}
        items = items + [item for item in missing if item.name not in asked]
        if workers == 0 or not missing:
            products = produce_here(manifest.job, missing)
        else:
            products = produce_on_cluster(manifest.job, missing, scheduler, workers, locks)
        try:
            ending = _complete(manifest, products, len(items) - len(missing), len(items), progress)
        except BaseException:
            # What stopped the sweep matters more, and the journal has all that was done.
            with suppress(Error):
                manifest.close(items)
            raise
        records = manifest.close(items)
    _report_problems(records, manifest.file, ending)
    return [record for record in records if record["name"] in asked]
