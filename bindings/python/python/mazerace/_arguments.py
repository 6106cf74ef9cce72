"""What callers pass in, checked and put in the form that the native module takes."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Cell = tuple[int, int]
CellLike = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
CellsLike = CellLike | Sequence[CellLike]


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


def cells(role: str, given: CellsLike, shape: tuple[int, int]) -> list[Cell]:
    """One cell or several, as a list."""
    if isinstance(given, tuple) and any(isinstance(it, np.ndarray) and it.ndim for it in given):
        # With two cells, the rows and the columns of np.where would pass for the cells.
        raise TypeError(f"{role} is a tuple of arrays: give a list of cells, or use np.argwhere")
    array = np.asarray(given)
    if array.size == 0:
        return []
    if array.dtype.kind not in "iu":
        raise TypeError(f"{role} must be (row, col) in 64-bit integers, not {given!r:.80}")
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise ValueError(f"{role} must be (row, col) or a list of those, not {given!r:.80}")
    found = [(row, col) for row, col in array.reshape(-1, 2).tolist()]
    for row, col in found:
        if not (0 <= row < shape[0] and 0 <= col < shape[1]):
            raise OutsideError(
                f"the {role} ({row}, {col}) is outside a maze of shape {shape}: "
                "a cell is (row, col), from (0, 0) at the top left"
            )
    return found


def cell(given: CellLike, shape: tuple[int, int]) -> Cell:
    """Exactly one cell."""
    found = cells("cell", given, shape)
    if len(found) != 1:
        raise ValueError(f"give one (row, col), not {len(found)}")
    return found[0]


def mask(name: str, given: ArrayLike) -> NDArray[np.uint8]:
    """A byte a cell in C order, zero where the given array is."""
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked cells: say what they are with .filled()")
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold bools, integers or floats, not {array.dtype}")
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"{name} must have rows and columns, not the shape {array.shape}")
    # A minimum is NaN if any value is.
    if array.dtype.kind == "f" and np.isnan(array.min()):
        row, col = np.argwhere(np.isnan(array))[0]
        raise ValueError(f"{name} has NaN at ({row}, {col}), which is neither wall nor open")
    if array.itemsize > 1:
        array = array != 0
    if array.flags.f_contiguous and not array.flags.c_contiguous:
        return _by_rows(array)
    return np.ascontiguousarray(array).view(np.uint8)


def _by_rows(array: NDArray[Any]) -> NDArray[np.uint8]:
    """The mask of a Fortran array. Transposing is slow, so it moves eight rows in each byte."""
    packed = np.ascontiguousarray(np.packbits(array.T, axis=1, bitorder="little").T)
    bits = np.array([1 << bit for bit in range(8)], np.uint8)
    rows: NDArray[np.uint8] = packed[:, None, :] & bits[:, None]
    return rows.reshape(-1, array.shape[1])[: len(array)]
