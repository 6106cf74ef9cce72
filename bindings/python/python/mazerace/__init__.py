"""Shortest paths in grid mazes, on all cores. A cell is ``(row, col)``, as in NumPy.

>>> import mazerace
>>> maze = mazerace.Maze(walls=[[0, 1, 0], [0, 0, 0]])
>>> maze.solve(start=(0, 0), exit=(0, 2)).moves
'SEEN'
"""

import os

from . import _native, dask
from ._arguments import OutsideError
from ._facts import Facts
from ._frame import MapFrame
from ._maze import Maze
from ._native import release
from ._result import Result
from ._solve_file import draw_file, solve_file

__all__ = [
    "ALGORITHMS",
    "FAMILIES",
    "KNOBS",
    "Facts",
    "MapFrame",
    "Maze",
    "OutsideError",
    "Result",
    "dask",
    "draw_file",
    "release",
    "solve_file",
]
__version__: str = _native.VERSION

ALGORITHMS: tuple[str, ...] = tuple(_native.ALGORITHMS)
FAMILIES: tuple[str, ...] = tuple(_native.FAMILIES)
# The names that `tune` takes, and what each means.
KNOBS: dict[str, str] = dict(_native.KNOBS)

# A child would inherit the idle solvers without their threads. A search on another thread can
# still leave one between the release and the fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=release, after_in_child=_native.forget_solvers)
