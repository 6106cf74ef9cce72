"""Where a ROS map's cells lie in the world."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._arguments import CellsLike


@dataclass(frozen=True)
class MapFrame:
    """The place and scale of a ROS map, which turn cells into metres and back.

    ``resolution`` is the metres across a cell, and ``origin`` the ``(x, y, yaw)`` of the map's
    lower-left corner. With a yaw of 0, x grows with the column and y falls with the row.
    """

    shape: tuple[int, int]
    resolution: float
    origin: tuple[float, float, float]

    __module__ = "mazerace"

    def cell(self, points: ArrayLike) -> NDArray[np.int64]:
        """The ``(row, col)`` in which an ``(x, y)`` lies, or that of each in a list.

        It raises ValueError for a point outside the map.
        """
        array = np.asarray(points)
        if array.size == 0:
            return np.empty((0, 2), np.int64)
        if array.dtype.kind not in "iuf":
            raise TypeError(f"a point must be (x, y) in metres, not {points!r:.80}")
        if array.ndim not in (1, 2) or array.shape[-1] != 2:
            raise ValueError(f"a point must be (x, y) or a list of those, not {points!r:.80}")
        cells = _native.cells_at(self, array.reshape(-1, 2).astype(np.float64))
        return cells.view(np.int64).reshape(array.shape)

    def centre(self, cells: CellsLike) -> NDArray[np.float64]:
        """The ``(x, y)`` of a cell's centre, or that of each in a list."""
        centres = _native.centres(self, _arguments.cells("cell", cells, self.shape))
        return centres.reshape(np.shape(np.asarray(cells))) if len(centres) else centres

    def in_cells(self, metres: float) -> float:
        """A length in cells. One that is whole but for rounding is made whole."""
        return _native.in_cells(self, metres)

    def in_metres(self, cells: float) -> float:
        """A length in metres."""
        return _native.in_metres(self, cells)


def required(frame: MapFrame | None) -> MapFrame:
    if frame is None:
        raise ValueError(
            "there are no metres: only Maze.load gives them, to a ROS map with a resolution "
            "and an origin"
        )
    return frame
