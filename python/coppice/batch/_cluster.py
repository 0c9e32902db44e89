"""Runs a job's items: in this process, on a local cluster, or on a scheduler's."""

import itertools
import os
import subprocess
import sys
import warnings
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from .. import _native
from .._errors import Error
from ._job import Item, Job, Product, forget_prepared, produce, silence_warnings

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


def _produce_on_worker(job: Job, item: Item, threads: int | None) -> Product:
    """Only a local cluster's workers are given their threads. Their names count from 0."""
    from distributed import get_worker

    silence_warnings()
    if threads is None:
        return produce(job, item)
    if _native.thread_count() != threads:
        _native.set_thread_count(threads)
    return produce(job, item, int(get_worker().name))


def _identity(job: Job) -> Job:
    return job


@contextmanager
def _local_cluster(workers: int) -> Iterator[str]:
    """Gives its address. In a session of its own, it is spared Ctrl-C, and closed in order."""
    command = [sys.executable, "-m", f"{__package__}._local_cluster", str(workers)]
    paths = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), "PYTHONSAFEPATH": "1"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | paths,
        start_new_session=True,
    ) as host:
        assert host.stdout is not None
        address = host.stdout.readline().strip()
        if not address:
            raise Error("the local cluster did not start: see above, or pass workers=0")
        yield address


@contextmanager
def _connect(scheduler: Any, workers: int) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise Error(
            "a cluster needs Dask: install `distributed` (on Debian, python3-distributed), "
            "or pass workers=0"
        ) from error

    with ExitStack() as stack:
        if scheduler is None:
            scheduler = stack.enter_context(_local_cluster(workers))
        if isinstance(scheduler, Client):
            yield scheduler
            return
        try:
            client = Client(scheduler, set_as_default=False)
        except OSError as error:
            raise Error(f"the scheduler cannot be reached: {error}", scheduler) from error
        yield stack.enter_context(client)


def produce_on_cluster(
    job: Job, items: list[Item], scheduler: Any, workers: int | None
) -> Products:
    cores = _native.thread_count()
    workers = min(workers or cores, len(items))
    threads = max(cores // workers, 1) if scheduler is None else None
    job.serial = os.urandom(8).hex()

    with _connect(scheduler, workers) as client:
        from distributed import KilledWorker, as_completed

        # Data that is scattered dies with its worker, but the scheduler can run a task again.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Large object|Sending large graph")
            shared = client.submit(_identity, job, key=f"coppice-job-{job.serial}")
        waiting = iter(items)
        running: dict[Any, Item] = {}
        finished = as_completed(loop=client.loop)
        try:
            while True:
                # Few are under way at once, so finished files do not pile up on the workers.
                room = 3 * max(sum(client.nthreads().values()), 1) - len(running)
                for item in itertools.islice(waiting, max(room, 0)):
                    future = client.submit(_produce_on_worker, shared, item, threads, pure=False)
                    running[future] = item
                    finished.add(future)
                if not running:
                    return
                future = next(finished)
                try:
                    product = future.result()
                except KilledWorker:
                    product = Product(record={"error": "each worker that tried it died"})
                yield running.pop(future), product
        finally:
            if running:
                client.cancel(list(running))
