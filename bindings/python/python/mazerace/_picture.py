"""Pictures, for files and for notebooks."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from . import _native
from ._arguments import Cells, whole
from ._files import write_whole

NOTEBOOK_PIXELS = 700


@dataclass(frozen=True)
class Scene:
    """A grid and the marks to show on it."""

    grid: _native.Grid
    starts: Cells
    exits: Cells
    source: Path | None  # the maze's file
    region: bool = False

    def picture(self, path: _native.Path | None, extension: str, fit: int | None) -> bytes:
        fit = None if fit is None else whole("fit", fit, 1)
        ends = self.starts, self.exits
        return _native.draw(self.grid, path, ends, self.region, extension, fit)

    def save(self, path: _native.Path | None, file: str | PathLike[str], fit: int | None) -> None:
        if Path(file).resolve() == self.source:
            raise ValueError(f"{file} is the maze's own file: give the picture another name")
        write_whole(file, self.picture(path, Path(file).suffix[1:], fit))

    def preview(self, path: _native.Path | None) -> bytes:
        return self.picture(path, "png", NOTEBOOK_PIXELS)
