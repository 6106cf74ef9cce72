"""A file solved within a budget of memory."""

from os import PathLike
from typing import Literal

from . import _arguments, _native
from ._arguments import Cells, CellsLike, Options, OutsideError, no_cells, whole
from ._result import Result

# No maze is larger, and the file's own shape is not known until it is read.
_ANY_SHAPE = (2**63, 2**63)


def _ends(role: str, given: CellsLike | None) -> Cells:
    if given is None:
        return no_cells()
    try:
        cells = _arguments.cells(role, given, _ANY_SHAPE)
    except OutsideError:
        raise OutsideError(
            f"the {role} {given!r:.80} is outside the maze: "
            "a cell is (row, col), from (0, 0) at the top left"
        ) from None
    if not len(cells):
        raise ValueError(f"give at least one {role}, or None for the file's own")
    return cells


def solve_file(
    path: str | PathLike[str],
    start: CellsLike | None = None,
    exit: CellsLike | None = None,
    *,
    memory: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    format: str | None = None,
    invert: bool = False,
    threshold: int | None = None,
    keep_margin: bool = False,
    block_margin: bool = False,
    pad: Literal["wall", "open"] | None = None,
    wall_chars: str | None = None,
    open_chars: str | None = None,
    start_chars: str | None = None,
    exit_chars: str | None = None,
) -> Result:
    """Looks for a path in a file, within ``memory`` bytes or else the memory that is available.

    The search runs in memory if it fits. Otherwise a binary PBM is solved from disk, and
    ``Result.algorithm`` is ``"bands"``; any other file raises MemoryError. Either way the path is
    a shortest one. The result holds it, at two bits a step, but not the maze. The other arguments
    are those of ``Maze.solve`` and ``Maze.load``.
    """
    if keep_margin and block_margin:
        raise ValueError("give keep_margin or block_margin, not both")
    options = Options(threads=threads, timeout=timeout)
    memory = None if memory is None else whole("memory", memory)
    limits = memory, options.threads, options.timeout
    keywords = {
        "format": format,
        "invert": invert,
        "threshold": None if threshold is None else whole("threshold", threshold, 0, 255),
        "keep_margin": keep_margin,
        "block_margin": block_margin,
        "pad": pad,
        "wall_chars": wall_chars or "",
        "open_chars": open_chars or "",
        "start_chars": start_chars or "",
        "exit_chars": exit_chars or "",
    }
    starts, exits = _ends("start", start), _ends("exit", exit)
    return Result(**_native.solve_file(path, starts, exits, limits, keywords))
