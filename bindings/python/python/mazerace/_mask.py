"""An array of walls or of open cells, checked and reduced to a byte a cell."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Cell

# Floats are compared twice, so many at a time that they stay in the cache.
BLOCK_CELLS = 1 << 16


def mask(name: str, given: ArrayLike) -> NDArray[np.uint8]:
    """A byte a cell in C order, zero where the given array is."""
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked cells: say what they are with .filled()")
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold bools, integers or floats, not {array.dtype}")
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"{name} must have rows and columns, not the shape {array.shape}")
    if array.itemsize > 1 or not array.flags.c_contiguous:
        # The mask, and a second one while it is checked or transposed.
        _native.afford(2 * array.size + array.size // 4)
    if array.dtype.kind == "f":
        array = _of_floats(name, array)
    elif array.itemsize > 1:
        array = array != 0
    if array.flags.f_contiguous and not array.flags.c_contiguous:
        return _by_rows(array)
    return np.ascontiguousarray(array).view(np.uint8)


def _of_floats(name: str, array: NDArray[Any]) -> NDArray[np.bool_]:
    """Floats are a mask if they hold zero and one other value. More are costs, heights or odds."""
    marked = np.empty_like(array, np.bool_)
    lines, marks = (array.T, marked.T) if marked.flags.f_contiguous else (array, marked)
    step, value = max(BLOCK_CELLS // lines.shape[1], 1), 0.0
    for top in range(0, len(lines), step):
        block = lines[top : top + step]
        found = np.not_equal(block, 0, out=marks[top : top + step])
        value = value or block.flat[found.argmax()]
        # NaN is caught here too, as it equals nothing.
        if value and np.count_nonzero(block == value) != np.count_nonzero(found):
            del marked, marks, found
            raise ValueError(_why_no_mask(name, array))
    if name == "open" and abs(value) == np.inf:
        raise ValueError(
            f"open has {value} at {_any_true(marked)}, which would be open, though as a cost it is a wall: "
            "write costs=array, open=np.isfinite(array) or open=np.isinf(array)"
        )
    return marked


def _why_no_mask(name: str, array: NDArray[Any]) -> str:
    nan = _any_true(np.isnan(array))
    if np.isnan(array[nan]):
        return (
            f"{name} has NaN at {nan}, which is neither wall nor open; in costs=array it is a wall"
        )
    others = array != 0
    first = _any_true(others)
    others ^= array == array[first]
    second = _any_true(others)
    del others
    test = "np.isinf(array)" if np.isinf(array).any() else "array > limit"
    return (
        f"{name} has both {array[first]!s} at {first} and {array[second]!s} at {second}, so it is "
        "not a mask. If they are costs, give them as costs=array. Or say which cells are walls, "
        f"as in walls={test}, or write {name}=array != 0"
    )


def _any_true(flags: NDArray[np.bool_]) -> Cell:
    """The first true cell in the order of memory, or (0, 0) if there is none."""
    if flags.flags.f_contiguous:
        col, row = divmod(int(flags.T.argmax()), flags.shape[0])
    else:
        row, col = divmod(int(flags.argmax()), flags.shape[1])
    return row, col


def _by_rows(array: NDArray[Any]) -> NDArray[np.uint8]:
    """The mask of a Fortran array. Transposing is slow, so it moves eight rows in each byte."""
    packed = np.ascontiguousarray(np.packbits(array.T, axis=1, bitorder="little").T)
    bits = np.array([1 << bit for bit in range(8)], np.uint8)
    rows: NDArray[np.uint8] = packed[:, None, :] & bits[:, None]
    return rows.reshape(-1, array.shape[1])[: len(array)]


def of_grid(grid: _native.Grid, layer: int = 0) -> NDArray[np.bool_]:
    """A new array that is true at the open cells of a layer."""
    _native.afford(grid.shape[0] * grid.shape[1])
    array = np.empty(grid.shape, np.bool_)
    grid.fill_open(layer, array.reshape(-1).view(np.uint8))
    return array
