"""The course of any sweep: find what is missing, make it, and record it."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from .._errors import CoppiceWarning, Error, UsageError
from ._cluster import produce_here, produce_on_cluster
from ._job import Item, Job
from ._manifest import Manifest, Record

File = str | os.PathLike[str]
Progress = bool | Callable[[int, int], object]
T = TypeVar("T")


class BatchError(Error):
    """Some items failed. The others are done, and another run tries only these."""

    failures: dict[str, str] = {}


def safe_name(text: str) -> str:
    """With only the characters that every system allows in a file's name."""
    return re.sub(r"[^\w.,=+-]|^\.", "_", text)


def by_name(requests: Mapping[str, T] | Iterable[T]) -> dict[str, T]:
    """Requests without names are numbered."""
    if not isinstance(requests, Mapping):
        return {f"{index:04}": request for index, request in enumerate(requests)}
    for name in requests:
        if not isinstance(name, str) or not name or safe_name(name) != name:
            raise UsageError(f"{name!r} cannot be a file's name: try {safe_name(str(name))!r}")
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


def _report_problems(records: list[Record], manifest: Path) -> None:
    counts = Counter(text for record in records for text in set(record["warnings"]))
    for text, count in sorted(counts.items()):
        warnings.warn(f"{text} ({count} of {len(records)} items)", CoppiceWarning, stacklevel=4)

    failures = {record["name"]: record["error"] for record in records if "error" in record}
    if failures:
        name, cause = next(iter(failures.items()))
        error = BatchError(
            f"{manifest}: {len(failures)} of {len(records)} items failed; first {name}: {cause}"
        )
        error.failures = failures
        raise error


def sweep(
    job: Job, items: list[Item], folder: File, scheduler: Any, workers: int | None,
    progress: Progress,
) -> list[Record]:
    if workers is not None and (workers < 0 or scheduler is not None):
        raise UsageError("workers must be 0 or more, and cannot go with a scheduler")
    manifest = Manifest(Path(folder), job)
    missing = [item for item in items if not manifest.is_done(item)]
    done = len(items) - len(missing)
    if workers == 0 or not missing:
        products = produce_here(job, missing)
    else:
        products = produce_on_cluster(job, missing, scheduler, workers)

    try:
        with closing(products), _reporter(progress, done, len(items)) as report:
            report(done, len(items))
            for item, product in products:
                manifest.add(item, product)
                done += 1
                report(done, len(items))
    finally:
        records = manifest.close(items)
    _report_problems(records, manifest.file)
    return records
