"""Arrays of costs, to and from a grid. None is ever copied whole as float64 on its way."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._rules import Zero

# So many cells are converted at a time, which stay in the cache.
BAND_CELLS = 1 << 17


def grid(given: ArrayLike, zero: Zero | None) -> _native.Grid:
    """The cost map of an array, whose masked cells are walls."""
    array = np.asarray(given)
    if array.dtype.kind == "b":
        raise TypeError("costs holds bools: give a mask as walls= or as open=")
    if array.dtype.kind not in "iuf":
        raise TypeError(f"costs must hold integers or floats, not {array.dtype}")
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"costs must have rows and columns, not the shape {array.shape}")
    # A grid holds its costs in as few bytes as it can, and copies them when it finds that it needs
    # twice as many. A float32 cannot hold every int32.
    width = max(array.itemsize, 4) if array.dtype.kind == "f" else array.itemsize
    width = 8 if width > 4 or (width == 4 and array.dtype.kind != "f") else width
    _native.afford(array.size * (width + width // 2) + array.size // 8)
    if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
        return _native.Grid.of_costs(array.shape, _bands(array, np.ma.getmaskarray(given)), zero)
    is_plain = array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative
    if is_plain and array.dtype.char not in "eg":  # half and long double
        return _native.Grid.of_costs(array.shape, array.reshape(-1), zero)
    return _native.Grid.of_costs(array.shape, _bands(array, None), zero)


def _band_rows(shape: tuple[int, ...]) -> Iterator[slice]:
    step = max(BAND_CELLS // shape[1], 1)
    return (slice(top, min(top + step, shape[0])) for top in range(0, shape[0], step))


def _bands(array: NDArray[Any], walls: NDArray[np.bool_] | None) -> Iterator[NDArray[np.float64]]:
    for rows in _band_rows(array.shape):
        with np.errstate(over="ignore", under="ignore"):
            band = array[rows].astype(np.float64, order="C")
        if array.itemsize > band.itemsize:
            # A long double must not round to infinity or to 0, and so become a wall.
            exact, limits = array[rows], np.finfo(np.float64)
            band[np.isposinf(band) & np.isfinite(exact)] = limits.max
            vanished = (band == 0) & (exact != 0)
            band[vanished] = np.sign(exact[vanished]) * limits.tiny
        if walls is not None:
            band[walls[rows]] = np.inf
        yield band.reshape(-1)


def array(grid: _native.Grid) -> NDArray[np.float64]:
    """The costs, with infinity at walls."""
    _native.afford(8 * grid.shape[0] * grid.shape[1])
    costs = np.empty(grid.shape, np.float64)
    grid.fill_costs(0, False, costs.reshape(-1))
    return costs


def packed(grid: _native.Grid) -> NDArray[Any]:
    """The costs in the narrowest type that holds them. A wall has what it would cost if opened."""
    bands = []
    for rows in _band_rows(grid.shape):
        band = np.empty((rows.stop - rows.start, grid.shape[1]))
        grid.fill_costs(rows.start, True, band.reshape(-1))
        bands.append(_narrowest(band))
        if bands[-1].itemsize > max((it.itemsize for it in bands[:-1]), default=0):
            # The bands, and the array that joins them.
            _native.afford(2 * bands[-1].itemsize * grid.shape[0] * grid.shape[1])
    return np.concatenate(bands)


def _narrowest(band: NDArray[np.float64]) -> NDArray[Any]:
    with np.errstate(all="ignore"):
        copies = (band.astype(dtype) for dtype in (np.uint8, np.uint16, np.float32))
        return next((copy for copy in copies if np.array_equal(copy, band)), band)


def unpacked(costs: NDArray[Any], open: NDArray[np.uint8], zero: Zero | None) -> _native.Grid:
    """The grid that gave these ``packed`` costs, and whose open cells are these."""
    walls = open.reshape(costs.shape) == 0
    made = grid(np.ma.MaskedArray(costs, walls), zero)
    for row, col in np.argwhere(walls & (costs != 1)).tolist():
        made.set_cost((row, col), float(costs[row, col]))
        made.set_open((row, col), False)
    return made
