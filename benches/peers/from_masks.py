"""Times `regions` and `inflate` beside SciPy, and checks that the answers are the same.

Usage: from_masks.py [SIDE]

Times are in milliseconds. *Ready* starts from a Maze, and for `inflate` ends with one. *Arrays* goes
from an array to an array, as SciPy does. `regions` has two threads, which are started each time.
Each time is the fastest of three runs, but for the distance transform, which runs once for all radii.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from peers import Grid, fastest

import mazerace
from mazerace import Maze

FAMILIES = ["backtracker", "halls", "scattered", "open"]
RADII = [3, 30, 300]
REPEATS = 3

ndimage = import_module("scipy.ndimage")


def regions(maze: Maze) -> Any:
    mazerace.release()
    return maze.regions(threads=2)


def regions_of_array(cells: Grid) -> Any:
    return regions(Maze(open=cells))


def inflated_array(cells: Grid, radius: float) -> Grid:
    return Maze(open=cells).inflate(radius).open


def row(
    name: str, peer: tuple[float, Any], ready: Callable[[], Any], arrays: Callable[[], Any]
) -> str:
    (peer_ms, expected), (ready_ms, _) = peer, fastest(ready, REPEATS)
    arrays_ms, answer = fastest(arrays, REPEATS)
    if not np.array_equal(answer, expected):
        sys.exit(f"{name}: SciPy and mazerace differ")
    ours = (f"{ms:.1f} | {peer_ms / ms:.1f}×" for ms in (ready_ms, arrays_ms))
    return f"| {name} | {peer_ms:.0f} | {' | '.join(ours)} |"


def compare(family: str, side: int) -> Iterator[str]:
    kind, corridor = ("backtracker", 10) if family == "halls" else (family, 1)
    maze = Maze.generate(kind, (side, side), seed=1, corridor=corridor)
    cells = maze.open
    ms, (labels, _) = fastest(partial(ndimage.label, cells), REPEATS)
    ours = partial(regions, maze), partial(regions_of_array, cells)
    yield row(f"{family}, `regions`", (ms, labels), *ours)
    transform_ms, room = fastest(partial(ndimage.distance_transform_edt, cells), 1)
    for radius in RADII:
        ms, fits = fastest(partial(np.greater, room, radius), REPEATS)
        ready, arrays = partial(maze.inflate, radius), partial(inflated_array, cells, radius)
        yield row(f"{family}, `inflate({radius})`", (transform_ms + ms, fits), ready, arrays)


def main() -> None:
    side = int(sys.argv[1]) if sys.argv[1:] else 4097
    print(f"| Work | SciPy | Ready | Gain | Arrays | Gain |\n{'|---' * 6}|")
    for family in FAMILIES:
        for line in compare(family, side):
            print(line, flush=True)


if __name__ == "__main__":
    main()
