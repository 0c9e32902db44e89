"""A process that holds a local cluster: it prints the address, and ends when its input does.

Python's child processes may import their parent's main module. With this as the parent, and not the
user's script, that script needs no guard and may come from anywhere.

Importing Dask takes longer than all the rest of a start. So this process imports it once, runs no
threads, and forks the scheduler and the workers. It also replaces workers that die.

usage: python -m coppice.batch._local_cluster WORKERS
"""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Coroutine
from multiprocessing.connection import Connection, wait
from typing import Any

import dask.config
from distributed import Scheduler, Worker

# No dashboard is served, and nothing is sampled for one.
SETTINGS = {
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    "distributed.comm.compression": None,
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}
LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
Server = Callable[..., Coroutine[Any, Any, None]]


async def _scheduler(started: Connection) -> None:
    async with Scheduler(port=0, **LOOPBACK) as scheduler:
        started.send(scheduler.address)
        await scheduler.finished()


async def _worker(started: Connection, address: str, number: int) -> None:
    # A worker that has just died may still hold its name.
    name = f"{number}-{os.getpid()}"
    async with Worker(address, nthreads=1, name=name, memory_limit=0, **LOOPBACK) as worker:
        started.send(worker.address)
        await worker.finished()


async def _unless_orphaned(server: Coroutine[Any, Any, None], host: int) -> None:
    serving = asyncio.ensure_future(server)
    while not (await asyncio.wait([serving], timeout=1))[0]:
        if os.getppid() != host:
            os._exit(1)
    serving.result()


def _serve(server: Server, host: int, *arguments: Any) -> None:
    dask.config.set({**SETTINGS, "temporary-directory": os.environ["COPPICE_WORKER_SCRATCH"]})
    for name in ("distributed", "tornado"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    asyncio.run(_unless_orphaned(server(*arguments), host))


def _start(server: Server, *arguments: Any) -> tuple[Any, Connection]:
    """The process, and where it sends its address."""
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    with sender:
        process = context.Process(target=_serve, args=(server, os.getpid(), sender, *arguments))
        process.start()
    return process, receiver


def _run(count: int) -> None:
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Nobody reads the pipe after the address.
    scheduler, started = _start(_scheduler)
    address = started.recv()
    print(address, file=answer, flush=True)
    workers = [_start(_worker, address, number) for number in range(count)]
    while True:
        ended = wait([0, scheduler.sentinel, *(process.sentinel for process, _ in workers)])
        if 0 in ended or scheduler.sentinel in ended:
            return
        for number, (process, started) in enumerate(workers):
            if process.sentinel in ended:
                process.join()
                if process.exitcode != -signal.SIGKILL:
                    started.recv()  # This raises if it could not start. Nor could another.
                workers[number] = _start(_worker, address, number)


def main(count: int) -> None:
    gc.freeze()  # Or each child's collections would copy all that has been imported.
    with tempfile.TemporaryDirectory(prefix="coppice-") as scratch:
        os.environ["COPPICE_WORKER_SCRATCH"] = scratch
        try:
            _run(count)
        finally:
            # They hold nothing that the sweep still needs.
            children = multiprocessing.active_children()
            for process in children:
                process.kill()
            for process in children:
                process.join()


if __name__ == "__main__":
    main(int(sys.argv[1]))
    os._exit(0)  # The sweep waits for this, and an orderly exit takes a tenth of a second.
