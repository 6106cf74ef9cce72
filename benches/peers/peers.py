"""Times one Python peer on one maze.

Usage: peers.py scipy|pyastar2d WIDTH START_X START_Y EXIT_X EXIT_Y REPEATS < CELLS

CELLS holds a byte a cell, row by row: 1 is open and 0 is a wall. The output is JSON:
the milliseconds of the fastest search, and its steps or null. Only the search is timed.
"""

import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]  # row, column
Grid = NDArray[np.bool_]
Run = tuple[float, int | None]
T = TypeVar("T")


def fastest(search: Callable[[], T], repeats: int) -> tuple[float, T]:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = search()
        times.append(time.perf_counter() - began)
    return min(times) * 1e3, result


def scipy_bfs(grid: Grid, start: Cell, exit_: Cell, repeats: int) -> Run:
    """SciPy's BFS cannot stop at an exit, so it floods the start's whole region."""
    sparse, csgraph = map(import_module, ["scipy.sparse", "scipy.sparse.csgraph"])
    count = np.count_nonzero(grid)
    nodes = np.zeros(grid.shape, np.int32)
    nodes[grid] = np.arange(count)
    east, south = grid[:, :-1] & grid[:, 1:], grid[:-1] & grid[1:]
    near = np.concatenate([nodes[:, :-1][east], nodes[:-1][south]])
    far = np.concatenate([nodes[:, 1:][east], nodes[1:][south]])
    # Directed and float64, as the search wants it, so that the call converts nothing.
    edges = np.concatenate([near, far]), np.concatenate([far, near])
    graph = sparse.csr_matrix((np.ones(2 * len(near)), edges), shape=(count, count))
    first = nodes[start]
    ms, found = fastest(lambda: csgraph.breadth_first_order(graph, first), repeats)
    parents, node, steps = found[1], nodes[exit_], 0
    while node != first and node >= 0:
        node, steps = parents[node], steps + 1
    return ms, steps if node == first else None


def pyastar2d(grid: Grid, start: Cell, exit_: Cell, repeats: int) -> Run:
    astar_path = import_module("pyastar2d").astar_path
    weights = np.where(grid, np.float32(1), np.float32(np.inf))
    ms, path = fastest(lambda: astar_path(weights, start, exit_), repeats)
    return ms, None if path is None else len(path) - 1


def main() -> None:
    peer = {"scipy": scipy_bfs, "pyastar2d": pyastar2d}[sys.argv[1]]
    width, start_x, start_y, exit_x, exit_y, repeats = map(int, sys.argv[2:])
    grid = np.frombuffer(sys.stdin.buffer.read(), np.bool_).reshape(-1, width)
    print(json.dumps(peer(grid, (start_y, start_x), (exit_y, exit_x), repeats)))


if __name__ == "__main__":
    main()
