"""A maze's shape."""

from dataclasses import dataclass
from typing import NamedTuple

from ._arguments import Cell


class Longest(NamedTuple):
    """Two cells that are farthest apart, and the steps between them."""

    steps: int
    start: Cell
    exit: Cell


@dataclass(frozen=True)
class Facts:
    """What ``Maze.inspect`` counts, under four moves and without costs.

    A loop encloses wall, so a wide corridor has none. A dead end has one open neighbour, and a
    junction three or four. A maze is ``perfect`` if it has one region and no loop, and only then has
    a ``longest`` path. That is exact if the maze is ``thin``, with every corridor one cell wide.
    """

    shape: tuple[int, int]
    open: int
    regions: int
    loops: int
    dead_ends: int
    junctions: int
    perfect: bool
    thin: bool
    longest: Longest | None

    __module__ = "mazerace"
