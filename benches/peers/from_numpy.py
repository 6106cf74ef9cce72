"""Times the Python package beside its peers, from a NumPy array to an array of the path's cells.

Usage: from_numpy.py [FAMILY..]

mazerace's time includes converting the array and starting its threads. The peers' is their search
alone. Each is the fastest of three runs, in milliseconds.
"""

import sys
from functools import partial
from itertools import pairwise
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from peers import Cell, fastest, pyastar2d, scipy_bfs

import mazerace

FAMILIES = ["backtracker", "kruskal", "braided", "scattered", "open"]
SHAPE = 4097, 4097
REPEATS = 3


def steps(array: NDArray[Any], start: Cell, exit_: Cell) -> int | None:
    mazerace.release()
    path = mazerace.Maze(open=array).solve(start, exit_).path
    return None if path is None else len(path) - 1


def near_microseconds(maze: mazerace.Maze) -> float:
    """The median time of a query of 20 steps, each in a new place."""
    path = maze.solve().path
    assert path is not None
    cells = [(int(row), int(column)) for row, column in path[:20_000:20]]
    runs = [fastest(partial(maze.solve, *ends), 1) for ends in pairwise(cells)]
    return 1e3 * median(ms for ms, _ in runs)


def main() -> None:
    print(
        "| Family | SciPy BFS | pyastar2d | `bool` | Gain | `bool`, Fortran | `float64` | Near, µs |"
    )
    print("|---" * 8 + "|")
    for family in sys.argv[1:] or FAMILIES:
        maze = mazerace.Maze.generate(family, SHAPE, seed=1)
        grid, start, exit_ = maze.open, maze.starts[0], maze.exits[0]
        runs = [peer(grid, start, exit_, REPEATS) for peer in (scipy_bfs, pyastar2d)]
        for array in grid, np.asfortranarray(grid), grid.astype(np.float64):
            runs.append(fastest(partial(steps, array, start, exit_), REPEATS))
        if len({length for _, length in runs}) != 1:
            sys.exit(f"the answers for {family} differ: {runs}")
        times = [*(ms for ms, _ in runs), near_microseconds(maze)]
        columns = [f"{ms:.{0 if ms >= 100 else 1}f}" for ms in times]
        columns.insert(3, f"{min(times[:2]) / times[2]:.1f}×")
        print(f"| {family} | {' | '.join(columns)} |", flush=True)


if __name__ == "__main__":
    main()
