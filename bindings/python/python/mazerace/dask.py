"""A maze larger than any one machine, solved by blocks on a Dask cluster.

The client chooses the blocks, and the workers read them. Every task is a pure function of the file
and of its arguments, so Dask can run any of them again after it has lost a worker, and the answer
stays the same.
"""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _arguments, _native
from ._arguments import CellsLike
from ._content import Content, FileChangedError
from ._result import Result

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["FileChangedError", "solve"]


def _inspect(path: str) -> tuple[Content, tuple[int, int]]:
    """The file, and its maze's shape."""
    # What is no PBM is refused before it is read to its end.
    _native.shape_on_disk(path)
    file = Content.of(path)
    with file.unchanged():
        return file, _native.shape_on_disk(path)


def _search_blocks(file: Content, task: bytes) -> bytes:
    with file.unchanged():
        return _native.run_task(file.path, task)


def _gather(client: Any, job: Callable[..., Any], calls: Iterable[tuple[object, ...]]) -> list[Any]:
    # Fresh keys, so that no result of an earlier run is taken for this one's.
    futures = [client.submit(job, *arguments, pure=False) for arguments in calls]
    try:
        return list(client.gather(futures))
    except BaseException:
        client.cancel(futures)
        raise


class _Cluster:
    """Workers that can all read one file."""

    def __init__(self, client: Any, path: str) -> None:
        self.client = client
        self.path = path
        [(self.file, self.shape)] = _gather(client, _inspect, [(path,)])
        # Counted once, since the order of the blocks depends on it, and so may the path.
        self.workers = max(1, sum(client.nthreads().values()))

    def run(self, tasks: list[bytes]) -> list[bytes]:
        return _gather(self.client, _search_blocks, [(self.file, task) for task in tasks])


def solve(
    client: "Client",
    path: str | os.PathLike[str],
    start: CellsLike,
    exit: CellsLike,
    *,
    memory: int | None = None,
    band_rows: int | None = None,
    diagonal: bool = False,
    costs: bool = False,
    max_cost: float | None = None,
) -> Result:
    """Looks for a shortest path in a binary PBM that every worker can read under this name.

    The client keeps what it knows of the blocks within ``memory`` bytes, or else the memory that
    is available, and the rest in a temporary file. ``band_rows`` makes the blocks about that high
    and wide, from 10 to 1024. It raises FileChangedError if the file changes meanwhile, or if the
    workers' copies of it differ.

    A cluster searches with four moves of equal cost, so it refuses ``diagonal``, ``costs`` and
    ``max_cost`` with ValueError.
    """
    asked = {"diagonal": diagonal, "costs": costs, "max_cost": max_cost is not None}
    if refused := [name for name, is_asked in asked.items() if is_asked]:
        raise ValueError(
            f"a cluster cannot honour {' or '.join(refused)}: use solve_file, with the maze in memory"
        )
    if memory is not None:
        memory = _arguments.whole("memory", memory)
    if band_rows is not None:
        band_rows = _arguments.whole("band_rows", band_rows, least=1)
    cluster = _Cluster(client, os.path.abspath(path))
    starts = _arguments.cells("start", start, cluster.shape)
    exits = _arguments.cells("exit", exit, cluster.shape)
    if not (len(starts) and len(exits)):
        raise ValueError("give at least one start and one exit")
    outcome = _native.solve_on(cluster, starts, exits, memory, band_rows)
    _gather(client, Content.check, [(cluster.file,)])
    return Result(**outcome)
