from collections.abc import Sequence
from os import PathLike
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import Cell, Options

ALGORITHMS: list[str]
FAMILIES: list[str]
MAX_THREADS: int
VERSION: str

@final
class Grid:
    def __new__(cls, shape: Sequence[int], cells: NDArray[np.uint8], open: bool) -> Grid: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def is_open(self, cell: Cell) -> bool: ...
    def set_open(self, cell: Cell, open: bool) -> None: ...
    def fill_open(self, cells: NDArray[np.uint8]) -> None: ...

@final
class Path:
    def __new__(cls, start: Cell, moves: str) -> Path: ...
    def moves(self) -> str: ...
    def fill(self, numbers: NDArray[np.int64]) -> None: ...

def generate(
    family: str,
    shape: Sequence[int],
    seed: int,
    loops: float | None,
    density: float | None,
    unsolvable: bool,
) -> tuple[Grid, list[Cell]]: ...
def load(
    path: str | PathLike[str],
    invert: bool,
    threshold: int | None,
    keep_margin: bool,
    characters: Sequence[str | None],
) -> tuple[Grid, list[Cell] | str, list[Cell] | str]: ...
def write(grid: Grid, starts: list[Cell], exits: list[Cell], extension: str) -> bytes: ...
def draw(
    grid: Grid,
    path: Path | None,
    ends: Sequence[list[Cell]],
    region: bool,
    extension: str,
    fit: int | None,
) -> bytes: ...
def solve(
    grid: Grid, starts: list[Cell], exits: list[Cell], options: Options
) -> dict[str, Any]: ...
def solve_many(
    grid: Grid, starts: list[Cell], exits: list[Cell], options: Options
) -> list[dict[str, Any]]: ...
def distances(
    grid: Grid, starts: list[Cell], options: Options
) -> NDArray[np.signedinteger[Any]]: ...
def release() -> None: ...
