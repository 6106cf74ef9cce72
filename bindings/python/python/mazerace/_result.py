"""What a search found."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cell
from ._picture import Crop, FileScene, Frame, Scene


@dataclass(frozen=True, eq=False)
class Result:
    """The result of one search. The fields are named as in ``mazerace solve --json``.

    ``steps``, ``cost``, ``start``, ``exit``, ``path`` and ``moves`` are None unless a path was found.
    ``cost`` is an int where every total is whole: four moves, and no costs or whole ones paid on
    entering. A notebook shows the result as a picture.
    """

    status: Literal["found", "no_path", "done", "cancelled", "timed_out"]
    reason: Literal["unreachable", "start_is_wall", "exit_is_wall", "over_max_cost"] | None
    steps: int | None
    cost: float | None = field(default=None, kw_only=True)
    shortest: bool
    start: Cell | None
    exit: Cell | None
    algorithm: str
    threads: int
    visited: int
    search_ms: float
    stats: dict[str, Any] | None = field(default=None, repr=False)
    simulation: dict[str, Any] | None = field(default=None, repr=False)
    _path: _native.Path | None = field(default=None, repr=False)
    _scene: Scene | FileScene | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        """Whether a path was found, or a flood was finished."""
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
        return {name: value for name, value in vars(self).items() if name not in ("path", "_scene")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle that has no cost is of a search with four moves and no costs.
        vars(self).update({"cost": state["steps"], **state})
