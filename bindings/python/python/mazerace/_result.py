"""What a search found."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _frame, _native
from ._arguments import Cell
from ._frame import MapFrame
from ._picture import Crop, FileScene, Frame, Scene

Reason = Literal[
    "unreachable",
    "start_is_wall",
    "exit_is_wall",
    "over_max_cost",
    "start_too_near_wall",
    "exit_too_near_wall",
]


@dataclass(frozen=True, eq=False)
class Result:
    """The result of one search. The fields are named as in ``mazerace solve --json``.

    ``steps``, ``cost``, ``start``, ``exit``, ``path`` and ``moves`` are None unless a path was found.
    ``cost`` is an int where every total is whole: four moves, and no costs or whole ones paid on
    entering. A notebook shows the result as a picture.

    With ``nearest=True`` the status may be ``"fell_short"``. The path's ``end`` is then ``short_by``
    cells from ``exit`` as the crow flies, ``reason`` says why, and the result is false. If a search
    with a radius finds its starts or its exits closed, ``nearest_fit`` is the nearest cell with room.
    """

    status: Literal["found", "no_path", "fell_short", "done", "cancelled", "timed_out"]
    reason: Reason | None
    steps: int | None
    cost: float | None = field(default=None, kw_only=True)
    shortest: bool
    start: Cell | None
    exit: Cell | None
    end: Cell | None = field(default=None, kw_only=True)
    short_by: float | None = field(default=None, kw_only=True)
    nearest_fit: Cell | None = field(default=None, kw_only=True)
    algorithm: str
    threads: int
    visited: int
    search_ms: float
    stats: dict[str, Any] | None = field(default=None, repr=False)
    simulation: dict[str, Any] | None = field(default=None, repr=False)
    tuning: dict[str, int | str] | None = field(default=None, repr=False, kw_only=True)
    mask: NDArray[np.bool_] | None = field(default=None, repr=False, kw_only=True)
    frame: MapFrame | None = field(default=None, repr=False, kw_only=True)
    _path: _native.Path | None = field(default=None, repr=False)
    _scene: Scene | FileScene | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        """Whether a path to an exit was found, or a flood was finished."""
        return self.status in ("found", "done")

    @cached_property
    def path(self) -> NDArray[np.int64] | None:
        """The path's cells: a ``(steps + 1, 2)`` array of ``(row, col)``, made on first use."""
        if self._path is None or self.steps is None:
            return None
        _native.afford(16 * (self.steps + 1))
        cells = np.empty((self.steps + 1, 2), np.int64)
        self._path.fill(cells.reshape(-1))
        return cells

    @property
    def moves(self) -> str | None:
        """The path as the letters ``NESW``, where ``N`` lowers the row.

        With ``diagonal=True`` spaces part the moves, as in ``"E NE N"``.
        """
        return None if self._path is None else self._path.moves()

    @property
    def length(self) -> float | None:
        """The path's length in cells, where a diagonal is the root of 2. Costs play no part."""
        return None if self._path is None else self._path.length()

    @property
    def metres(self) -> float | None:
        """The path's length on a ROS map. For any other maze it raises ValueError."""
        frame, length = _frame.required(self.frame), self.length
        return None if length is None else frame.in_metres(length)

    @overload
    def waypoints(self, *, world: Literal[False] = False) -> NDArray[np.int64] | None: ...
    @overload
    def waypoints(self, *, world: bool) -> NDArray[Any] | None: ...
    def waypoints(self, *, world: bool = False) -> NDArray[Any] | None:
        """The few cells of the path between which straight lines stay in open cells.

        It is an ``(n, 2)`` array of ``(row, col)`` with both ends, or None if there is no path. With
        ``world=True`` it is of ``(x, y)`` in a ROS map's metres. The lines keep the search's radius
        and corner rule, in the maze as it was when it was searched.
        """
        frame = _frame.required(self.frame) if world else None
        if self._path is None:
            return None
        self._settle()
        cells = self._path.waypoints()
        if cells is None:
            raise ValueError(
                "this result has neither its maze nor its waypoints: "
                "use Maze.solve, or solve_file with waypoints=True"
            )
        return cells if frame is None else frame.centre(cells)

    def _settle(self) -> None:
        """Has the path find its waypoints, which no search spends time on until they are wanted."""
        if self._path is not None and isinstance(self._scene, Scene):
            self._path.settle(self._scene.grid)

    def draw(
        self, path: str | PathLike[str], *, fit: int | None = None, crop: Crop | None = None
    ) -> None:
        """Writes a .png, .svg or .txt picture, at most ``fit`` pixels a side.

        ``crop`` is the top-left ``(row, col)`` and the ``(rows, cols)`` of the part to show.
        A result of ``solve_file`` reads its file again, within the same budget.
        """
        if self._scene is None:
            raise ValueError(
                "there is no maze to draw: pickling and Dask leave it behind, so use draw_file"
            )
        self._scene.save(self._path, path, Frame.of(path, fit, crop))

    def _repr_png_(self) -> bytes | None:
        return self._scene.preview(self._path) if isinstance(self._scene, Scene) else None

    def __getstate__(self) -> dict[str, Any]:
        # The maze is left behind. A path is still worth storing if its waypoints do not fit.
        with suppress(MemoryError):
            self._settle()
        state = {name: it for name, it in vars(self).items() if name not in ("path", "_scene")}
        if self.mask is not None:
            state["mask"] = self.mask.shape, np.packbits(self.mask)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle that has no cost is of a search with four moves and no costs.
        vars(self).update({"cost": state["steps"], "end": state["exit"], **state})
        if state.get("mask") is not None:
            (rows, cols), bits = state["mask"]
            _native.afford(rows * cols)
            vars(self)["mask"] = (
                np.unpackbits(bits, count=rows * cols).view(bool).reshape(rows, cols)
            )
