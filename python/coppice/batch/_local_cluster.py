"""A process that holds a local cluster: it prints the address, and ends when its input does.

Dask's workers import their parent's main module. With this as the parent, and not the user's
script, that script needs no guard and may come from anywhere.

usage: python -m coppice.batch._local_cluster WORKERS
"""

import logging
import os
import sys
import tempfile

from distributed import LocalCluster


def main(workers: int) -> None:
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Nobody reads the pipe after the address.
    with tempfile.TemporaryDirectory(prefix="coppice-") as scratch, LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", memory_limit=None,
        local_directory=scratch, silence_logs=logging.ERROR, dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as cluster:
        print(cluster.scheduler_address, file=answer, flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    main(int(sys.argv[1]))
