"""A maze larger than any one machine, solved by bands on a Dask cluster.

Every task is a pure function of the file and of other tasks' results, so Dask can run any of them
again after it has lost a worker, and the answer stays the same.
"""

import operator
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _arguments, _native
from ._arguments import Cells, CellsLike
from ._content import Content, FileChangedError
from ._result import Result

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["FileChangedError", "solve"]

_Rows = tuple[int, int]

_TASK_BYTES = 1 << 30


def _inspect(path: str) -> tuple[Content, tuple[int, int]]:
    """The file, and its maze's shape."""
    # What is no PBM is refused before it is read to its end.
    _native.shape_on_disk(path)
    file = Content.of(path)
    with file.unchanged():
        return file, _native.shape_on_disk(path)


def _reduce(file: Content, rows: _Rows, starts: Cells, exits: Cells) -> bytes:
    with file.unchanged():
        # Dask leaves an array where it lay in the message, which may not be aligned.
        return _native.reduce(file.path, rows, starts.copy(), exits.copy())


def _merge(upper: bytes, lower: bytes) -> bytes:
    return _native.merge(upper, lower)


def _route(whole: bytes) -> dict[str, Any]:
    return _native.route(whole)


def _split(route: bytes, upper: bytes, lower: bytes) -> list[bytes]:
    return _native.split(route, upper, lower)


def _expand(file: Content, rows: _Rows, route: bytes) -> list[_native.Path]:
    with file.unchanged():
        return _native.expand(file.path, rows, route)


@dataclass(frozen=True)
class _Tree:
    """The future summary of some rows, and the two that it is merged from."""

    rows: _Rows
    summary: Any
    halves: tuple["_Tree", ...] = ()


class _Run:
    """The tasks of one search."""

    def __init__(self, client: "Client") -> None:
        self.client: Any = client
        self.futures: list[Any] = []

    def submit(self, task: Callable[..., object], *arguments: object) -> Any:
        # Fresh keys, so that no result of an earlier run is taken for this one's.
        self.futures.append(self.client.submit(task, *arguments, pure=False))
        return self.futures[-1]

    def gather_up(self, file: Content, bands: list[_Rows], ends: list[Cells]) -> _Tree:
        rows = bands[0][0], bands[-1][1]
        if len(bands) == 1:
            own = [cells[(rows[0] <= cells[:, 0]) & (cells[:, 0] < rows[1])] for cells in ends]
            return _Tree(rows, self.submit(_reduce, file, rows, *own))
        middle = len(bands) // 2
        halves = tuple(
            self.gather_up(file, half, ends) for half in (bands[:middle], bands[middle:])
        )
        return _Tree(rows, self.submit(_merge, *(half.summary for half in halves)), halves)

    def hand_down(self, file: Content, tree: _Tree, route: object) -> Iterator[Any]:
        """The future legs of each band."""
        if not tree.halves:
            yield self.submit(_expand, file, tree.rows, route)
            return
        routes = self.submit(_split, route, *(half.summary for half in tree.halves))
        for side, half in enumerate(tree.halves):
            yield from self.hand_down(file, half, self.submit(operator.getitem, routes, side))


def solve(
    client: "Client",
    path: str | os.PathLike[str],
    start: CellsLike,
    exit: CellsLike,
    *,
    band_rows: int | None = None,
) -> Result:
    """Looks for a path in a binary PBM that every worker can read under this name.

    The path is legal, and ``Result.shortest`` says whether it is proved shortest. By default a
    task takes at most about 1 GiB; ``band_rows`` sets the height of its band instead. It raises
    FileChangedError if the file changes meanwhile, or if the workers' copies of it differ.
    """
    began = time.perf_counter()
    if band_rows is not None:
        band_rows = _arguments.whole("band_rows", band_rows, least=1)
    run = _Run(client)
    try:
        file, shape = run.submit(_inspect, os.path.abspath(path)).result()
        ends = [_arguments.cells(*end, shape) for end in (("start", start), ("exit", exit))]
        if not all(len(cells) for cells in ends):
            raise ValueError("give at least one start and one exit")
        tree = run.gather_up(file, _native.cut(shape, _TASK_BYTES, band_rows), ends)
        verdict = run.submit(_route, tree.summary).result()
        route, whole, steps = verdict.pop("route"), None, None
        if route is not None:
            bands = run.client.gather(list(run.hand_down(file, tree, route)))
            whole, steps = _native.join(route, [leg for legs in bands for leg in legs])
        run.submit(Content.check, file).result()
    finally:
        run.client.cancel(run.futures)
    return Result(
        status="no_path" if route is None else "found",
        steps=steps,
        algorithm="bands",
        threads=sum(run.client.nthreads().values()),
        search_ms=1e3 * (time.perf_counter() - began),
        _path=whole,
        **verdict,
    )
