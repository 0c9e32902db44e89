"""Deals a job's items out to a Dask cluster's workers.

A task costs milliseconds in each of three processes, which is as much as a small picture does. So a
task is a chunk of items, sized by how long the last one took.
"""

import asyncio
import pickle
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from dataclasses import dataclass
from typing import Any

from .. import _native
from .._errors import Error
from ._job import NO_ITEM, Item, Product, produce, silence_warnings

CHUNK_SECONDS = 0.4
CHUNK_BYTES = 32 << 20
# One runs while the next waits. More would let finished files pile up.
CHUNKS_FOR_EACH_THREAD = 2
# A larger job is sent to each worker that asks for it, and not with each chunk. As a dependency, it
# would have Dask leave all the chunks with the one worker that holds it.
INLINE_JOB_BYTES = 100_000

_current = threading.local()
# On a worker: the last few large jobs, by their serials.
_received: dict[str, bytes] = {}


@dataclass
class _Chunk:
    products: list[Product]
    seconds: float
    # The address of a worker that lacks the job, and so has done nothing.
    asker: str | None = None


def _receive(serial: str, pickled: bytes) -> None:
    _received[serial] = pickled
    for old in list(_received)[:-4]:
        del _received[old]


def _produce_chunk(serial: str, pickled: bytes, threads: int | None, items: bytes) -> _Chunk:
    """Only a local cluster's workers are given their threads. Their names start with a number."""
    from distributed import get_worker

    silence_warnings()
    if getattr(_current, "serial", None) != serial:
        if not (pickled := pickled or _received.get(serial, b"")):
            return _Chunk([], 0, get_worker().address)
        try:
            _current.job, _current.serial = pickle.loads(pickled), serial
        except Exception as error:
            fatal = Error(f"a worker cannot load the sweep's functions: {error!r}")
            return _Chunk([Product(fatal=fatal)], 0)
    worker = None if threads is None else int(get_worker().name.partition("-")[0])
    if threads is not None and _native.thread_count() != threads:
        _native.set_thread_count(threads)
    start = time.perf_counter()
    products = []
    for item in pickle.loads(items):
        products.append(produce(_current.job, item, worker))
        if products[-1].fatal is not None:
            break
    return _Chunk(products, time.perf_counter() - start)


class Dispatcher:
    def __init__(
        self, client: Any, serial: str, pickled: bytes, local_workers: int = 0,
        threads: int | None = None, is_running: Callable[[], bool] = lambda: True,
    ) -> None:
        self._client = client
        self._local_workers = local_workers
        self._is_running = is_running
        self._job = serial, pickled
        self._arguments = serial, pickled if len(pickled) <= INLINE_JOB_BYTES else b"", threads
        self._chunk_size = 1
        self._can_prepare = False
        self._running: dict[Any, list[Item]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def run(self, items: list[Item]) -> Iterator[tuple[Item, Product]]:
        try:
            waiting = deque(items)
            while waiting:
                # Dask blames a worker's death on all the tasks that it had. So their items are
                # tried again, each alone.
                suspects: list[Item] = []
                yield from self._drain(waiting, suspects)
                for item in suspects:
                    yield item, self._try_alone(item) or self._blame()
        finally:
            if self._running and self._is_running():
                self._client.cancel(list(self._running))

    def _try_alone(self, item: Item) -> Product | None:
        """None if it kills its workers."""
        products = [product for _, product in self._drain(deque([item]), [])]
        return products[0] if products else None

    def _blame(self) -> Product:
        """For an item that kills its workers, unless they die before they come to it."""
        self._can_prepare = self._can_prepare or self._try_alone(NO_ITEM) is not None
        if not self._can_prepare:
            raise Error(
                "each worker died while it built the scene or loaded the graph, before any item. "
                "It has crashed, exited or run out of memory: try fewer workers, or workers=0"
            )
        return Product(record={"error": "each worker that tried it died"})

    def _drain(self, waiting: deque[Item], killers: list[Item]) -> Iterator[tuple[Item, Product]]:
        """Starts no more once there are killers."""
        while self._running or (waiting and not killers):
            self._submit(deque() if killers else waiting)
            try:
                future = self._finished.get(timeout=0.5)
            except queue.Empty:
                continue
            items = self._running.pop(future)
            if future.cancelled():
                raise Error("the cluster has stopped: run the sweep again to go on")
            if (chunk := self._fetch(future)) is None:
                killers += items
                continue
            if chunk.asker is not None:
                self._client.run(_receive, *self._job, workers=[chunk.asker], on_error="ignore")
                waiting.extendleft(reversed(items))
                continue
            self._resize_chunks(chunk)
            yield from zip(items, chunk.products)

    def _fetch(self, future: Any) -> _Chunk | None:
        """None if its worker has died, even since. `Future.result` may then wait for ever."""
        from distributed import KilledWorker

        async def gather() -> Any:
            return await self._client.gather(future, asynchronous=True)

        fetching = asyncio.run_coroutine_threadsafe(gather(), self._client.loop.asyncio_loop)
        try:
            while not wait([fetching], timeout=0.05).done:
                if future.status not in ("finished", "error") or not self._is_running():
                    return None
            chunk: _Chunk = fetching.result()
            return chunk
        except KilledWorker:
            return None
        finally:
            fetching.cancel()

    def _resize_chunks(self, chunk: _Chunk) -> None:
        size = sum(len(data) for product in chunk.products for data in product.files.values())
        room = min(CHUNK_SECONDS / max(chunk.seconds, 1e-6), CHUNK_BYTES / max(size, 1))
        self._chunk_size = max(int(len(chunk.products) * min(room, 4)), 1)

    def _submit(self, waiting: deque[Item]) -> None:
        if not self._is_running():
            raise Error("the local cluster has stopped: run the sweep again to go on")
        threads = self._local_workers or max(sum(self._client.nthreads().values()), 1)
        room = CHUNKS_FOR_EACH_THREAD * threads
        while waiting and len(self._running) < room:
            # Chunks shrink towards the end, so that the workers finish together.
            size = min(self._chunk_size, len(waiting) // room + 1)
            items = [waiting.popleft() for _ in range(size)]
            future = self._client.submit(
                _produce_chunk, *self._arguments, pickle.dumps(items), pure=False
            )
            self._running[future] = items
            future.add_done_callback(self._finished.put)
