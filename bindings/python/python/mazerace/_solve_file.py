"""A file solved or drawn within a budget of memory."""

from __future__ import annotations

from dataclasses import replace
from os import PathLike
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from . import _arguments, _native, _reading
from ._arguments import Cells, CellsLike, Options, OutsideError, no_cells, whole
from ._picture import Crop, FileScene, Frame
from ._reading import Reading
from ._result import Result
from ._rules import Corners, Rules, StepCost

if TYPE_CHECKING:
    from typing_extensions import Unpack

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
    diagonal: bool = False,
    corners: Corners | None = None,
    step_cost: StepCost = "enter",
    max_cost: float | None = None,
    nearest: bool = False,
    radius: float | None = None,
    centred: bool = False,
    waypoints: bool = False,
    **reading: Unpack[Reading],
) -> Result:
    """Looks for a path in a file, within ``memory`` bytes or else the memory that is available.

    The search runs in memory if it fits. Otherwise a binary PBM is solved from disk, and
    ``Result.algorithm`` is ``"bands"``; any other file raises MemoryError. Either way the path is
    a shortest one. The result holds it, at two bits a step, but not the maze. The other arguments
    are those of ``Maze.solve`` and ``Maze.load``. ``waypoints=True`` finds those of
    ``Result.waypoints`` while the maze is at hand, as a radius or centring does. These need the maze
    in memory, and so do diagonals, costs, ``max_cost`` and ``nearest``.
    """
    options = Options(threads=threads, timeout=timeout)
    memory = None if memory is None else whole("memory", memory)
    limits = memory, options.threads, options.timeout
    rules = Rules.of(diagonal, corners, step_cost, max_cost, nearest, radius, centred)
    keywords = _reading.keywords(reading)
    starts, exits = _ends("start", start), _ends("exit", exit)
    source = Path(path).resolve()
    outcome = _native.solve_file(path, (starts, exits), limits, rules, bool(waypoints), keywords)
    if outcome["status"] == "fell_short":
        # A picture follows the moves to an exit.
        exits = np.array([outcome["end"]], np.uint64)
    if rules.radius:
        # A picture with no path would show as reached what the radius closes.
        rules = replace(rules, max_cost=0)
    return Result(**outcome, _scene=FileScene(source, starts, exits, memory, keywords, rules))


def draw_file(
    path: str | PathLike[str],
    picture: str | PathLike[str],
    moves: str | PathLike[str] | Result,
    start: CellsLike | None = None,
    exit: CellsLike | None = None,
    *,
    memory: int | None = None,
    fit: int | None = None,
    crop: Crop | None = None,
    diagonal: bool = False,
    corners: Corners | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Draws a path on a file's maze without solving again, within ``memory`` as ``solve_file`` is.

    ``moves`` is the name of a file of ``NESW`` letters, or a result. The ends default to the
    result's, or else the file's. Moves that do not lead from a start to an exit raise ValueError.
    ``diagonal`` and ``corners`` are the rules of a file of moves; a result knows its own.
    The other arguments are those of ``Result.draw`` and ``Maze.load``.
    """
    memory = None if memory is None else whole("memory", memory)
    if isinstance(moves, Result):
        if moves._path is None:
            raise ValueError(f"the result has no path to draw: its status is {moves.status}")
        start = moves.start if start is None else start
        exit = moves.end if exit is None else exit
    elif isinstance(moves, str) and not moves.strip("NESW \r\n") and not exists(moves):
        raise ValueError("moves must be the name of a file of moves or a result, not the letters")
    starts, exits = _ends("start", start), _ends("exit", exit)
    rules, keywords = Rules.of(diagonal, corners), _reading.keywords(reading)
    scene = FileScene(Path(path).resolve(), starts, exits, memory, keywords, rules)
    route = moves._path if isinstance(moves, Result) else Path(moves)
    scene.save(route, picture, Frame.of(picture, fit, crop))
