"""Runs a job's items: in this process, on a local cluster, or on a scheduler's."""

import importlib.util
import io
import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any

from .. import _native
from .._errors import Error, UsageError
from ._dispatch import Dispatcher
from ._job import (
    Item, Job, Product, forget_prepared, global_generators, produce, silence_warnings,
)

Products = Generator[tuple[Item, Product], None, None]


def produce_here(job: Job, items: list[Item]) -> Products:
    try:
        for item in items:
            with warnings.catch_warnings():
                silence_warnings()
                product = produce(job, item)
            yield item, product
    finally:
        forget_prepared()


@contextmanager
def _client_at(address: Any, **options: Any) -> Iterator[Any]:
    from distributed import Client

    if isinstance(address, Client):
        yield address
        return
    try:
        client = Client(address, set_as_default=False, **options)
    except OSError as error:
        raise Error(f"the scheduler cannot be reached: {error}", address) from error
    with client:
        yield client


@contextmanager
def _local_cluster(
    workers: int, threads: int, locks: list[int]
) -> Iterator[tuple[Any, Callable[[], bool]]]:
    """Gives a client, and a test of whether it runs. Its own session spares it Ctrl-C."""
    command = [sys.executable, "-u", "-m", f"{__package__}._local_cluster", str(workers)]
    pools = {f"{library}_NUM_THREADS": str(threads) for library in ("MKL", "OMP", "OPENBLAS")}
    paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "PYTHONSAFEPATH": "1"}
    # To size a message for offloading, Dask draws from `random`, which frames have seeded.
    settings = {"DASK_DISTRIBUTED__COMM__OFFLOAD": "False"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        env=pools | os.environ | paths | settings, start_new_session=True, pass_fds=locks,
    ) as host:
        importlib.import_module("distributed")  # While the host does the same.
        assert host.stdout is not None
        address = host.stdout.readline().strip()
        if not address:
            raise Error("the local cluster did not start: see above, or pass workers=0")
        # Dask retries for this long when it asks a worker that has just died for a result.
        with _client_at(address, direct_to_workers=True, timeout=10) as client:
            yield client, lambda: host.poll() is None


def _global_generator(index: int) -> Any:
    return global_generators()[index]


def _pickled(job: Job) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.CloudPickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            """After `from random import uniform`, a worker would draw from an unseeded copy."""
            for index, generator in enumerate(global_generators()):
                if value is generator:
                    return _global_generator, (index,)
            return super().reducer_override(value)

    try:
        Pickler(file := io.BytesIO()).dump(job)
        return file.getvalue()
    except Exception as error:
        raise UsageError(
            f"the functions use something that cannot be sent to the workers ({error}): make it "
            "inside `build`, and return it with the scene"
        ) from None


def produce_on_cluster(
    job: Job, items: list[Item], scheduler: Any, workers: int | None, locks: list[int]
) -> Products:
    if importlib.util.find_spec("distributed") is None:
        raise Error(
            "a cluster needs Dask: install `distributed` (on Debian, python3-distributed), "
            "or pass workers=0"
        )
    job.serial = os.urandom(8).hex()
    pickled = _pickled(job)
    if scheduler is not None:
        with _client_at(scheduler) as client:
            yield from Dispatcher(client, job.serial, pickled).run(items)
        return
    cores = _native.thread_count()
    workers = min(workers or cores, len(items))
    threads = max(cores // workers, 1)
    with _local_cluster(workers, threads, locks) as (client, is_running):
        yield from Dispatcher(client, job.serial, pickled, workers, threads, is_running).run(items)
