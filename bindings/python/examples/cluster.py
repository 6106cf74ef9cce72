"""Solves a PBM on two local worker processes: ``cluster.py FILE ROW COL ROW COL``."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import distributed
import distributed.comm.inproc

import mazerace.dask

# Left alone, Dask learns its own address by probing an outside one. It has no setting for the
# address that it uses within a process, so each process sets that itself.
PIN = "import distributed.comm.inproc as it\nit.global_manager._ip = '127.0.0.1'"


@contextmanager
def local_client() -> Iterator[Any]:
    """A client of a cluster that listens on the loopback alone, and has no dashboard."""
    dask: Any = distributed
    dask.comm.inproc.global_manager._ip = "127.0.0.1"
    cluster = dask.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        preload=[PIN],
    )
    with cluster, dask.Client(cluster) as client:
        yield client


if __name__ == "__main__":
    row, col, last_row, last_col = map(int, sys.argv[2:])
    with local_client() as client:
        result = mazerace.dask.solve(client, sys.argv[1], (row, col), (last_row, last_col))
    print(result.status, result.steps, result.shortest)
