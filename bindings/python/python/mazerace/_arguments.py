"""What callers pass in, checked and put in the form that the native module takes."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._rules import Rules

Cell = tuple[int, int]
Cells = NDArray[np.uint64]  # a (row, col) in each row
CellLike = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
CellsLike = CellLike | Sequence[CellLike]
Tuning = Mapping[str, int | str]

# The copies of an end that a search makes, and its tasks.
END_BYTES = 96


class OutsideError(ValueError, IndexError):
    """A cell lies outside the maze. A negative index does not count from the far side."""

    __module__ = "mazerace"


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    """The value as an int, if it is one within these bounds."""
    if not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


@dataclass
class Options:
    """How to run a search."""

    algorithm: str = "auto"
    threads: int | None = None
    timeout: float | None = None
    cancel: Event | None = None
    stats: bool = False
    simulate: tuple[int, int] | None = None  # workers, seed
    rules: Rules = field(default_factory=Rules)
    knobs: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        if self.threads is not None:
            self.threads = whole("threads", self.threads, 1, _native.MAX_THREADS)
        if self.timeout is not None and not self.timeout >= 0:
            raise ValueError(f"timeout must be 0 or more seconds, not {self.timeout}")
        if self.simulate is not None:
            if self.threads is not None:
                raise ValueError("give threads or simulate, not both")
            workers, seed = self.simulate
            workers = whole("simulate", workers, 1, _native.MAX_THREADS)
            self.simulate = workers, whole("schedule_seed", seed)


def knobs(tune: Tuning | None) -> list[tuple[str, str]]:
    """The names and the values, as the text that the library checks."""
    if tune is None:
        return []
    if not isinstance(tune, Mapping):
        raise TypeError(f'tune must be a dict, such as {{"burst": 1}}, not {tune!r:.80}')
    return [(str(name), str(value)) for name, value in tune.items()]


def cells(role: str, given: CellsLike, shape: tuple[int, int]) -> Cells:
    """One cell or several, as a new array."""
    if isinstance(given, tuple) and any(isinstance(it, np.ndarray) and it.ndim for it in given):
        # With two cells, the rows and the columns of np.where would pass for the cells.
        raise TypeError(f"{role} is a tuple of arrays: give a list of cells, or use np.argwhere")
    array = np.asarray(given)
    if array.size == 0:
        return no_cells()
    if array.dtype.kind not in "iu":
        raise TypeError(f"{role} must be (row, col) in 64-bit integers, not {given!r:.80}")
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise ValueError(f"{role} must be (row, col) or a list of those, not {given!r:.80}")
    array = array.reshape(-1, 2)
    _native.afford(END_BYTES * len(array))
    # A negative number wraps round, to far outside any maze.
    found = array.astype(np.uint64)
    outside = _native.first_outside(found, shape)
    if outside is not None:
        row, col = array[outside]
        raise OutsideError(
            f"the {role} ({row}, {col}) is outside a maze of shape {shape}: "
            "a cell is (row, col), from (0, 0) at the top left"
        )
    return found


def no_cells() -> Cells:
    return np.empty((0, 2), np.uint64)


def cell(given: CellLike, shape: tuple[int, int]) -> Cell:
    """Exactly one cell."""
    # The usual case needs no array.
    if type(given) is tuple and len(given) == 2:
        row, col = given
        if type(row) is type(col) is int and 0 <= row < shape[0] and 0 <= col < shape[1]:
            return row, col
    found = cells("cell", given, shape)
    if len(found) != 1:
        raise ValueError(f"give one (row, col), not {len(found)}")
    row, col = found[0].tolist()
    return row, col
