"""Pictures, for files and for notebooks."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from . import _native
from ._arguments import Cell, Cells, whole
from ._files import write_whole
from ._rules import Rules

NOTEBOOK_PIXELS = 700

Crop = Sequence[Sequence[int]]  # the top-left (row, col), and then (rows, cols)


@dataclass(frozen=True)
class Frame:
    """A picture's kind, and how much it shows."""

    extension: str
    fit: int | None
    crop: tuple[Cell, Cell] | None

    @classmethod
    def of(cls, file: str | PathLike[str], fit: int | None, crop: Crop | None) -> "Frame":
        fit = None if fit is None else whole("fit", fit, 1)
        if crop is None:
            return cls(Path(file).suffix[1:], fit, None)
        if np.shape(crop) != (2, 2):
            raise ValueError(f"crop must be ((row, col), (rows, cols)), not {crop!r:.80}")
        row, col = (whole("a crop's corner", at) for at in crop[0])
        rows, cols = (whole("a crop's side", side, 1) for side in crop[1])
        return cls(Path(file).suffix[1:], fit, ((row, col), (rows, cols)))


def _spare(file: str | PathLike[str], source: Path | None, what: str) -> None:
    if Path(file).resolve() == source:
        raise ValueError(f"{file} is {what}: give the picture another name")


@dataclass(frozen=True)
class Scene:
    """A grid and the marks to show on it."""

    grid: _native.Grid
    starts: Cells
    exits: Cells
    source: Path | None  # the maze's file
    region: Rules | None = None  # by which to show what the starts reach

    def picture(self, path: _native.Path | None, frame: Frame) -> bytes:
        return _native.draw(self.grid, path, (self.starts, self.exits), self.region, frame)

    def save(self, path: _native.Path | None, file: str | PathLike[str], frame: Frame) -> None:
        _spare(file, self.source, "the maze's own file")
        write_whole(file, self.picture(path, frame))

    def preview(self, path: _native.Path | None) -> bytes:
        return self.picture(path, Frame("png", NOTEBOOK_PIXELS, None))


@dataclass(frozen=True)
class FileScene:
    """A maze that is read again for each picture, within a budget."""

    source: Path
    starts: Cells
    exits: Cells
    memory: int | None
    keywords: dict[str, Any]
    rules: Rules

    def save(
        self, moves: _native.Path | Path | None, file: str | PathLike[str], frame: Frame
    ) -> None:
        _spare(file, self.source, "the maze's own file")
        if isinstance(moves, Path):
            _spare(file, moves.resolve(), "the file of moves")
        write_whole(file, _native.draw_file(self, moves, frame))
