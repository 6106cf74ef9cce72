"""Times the Python package beside its peers, from an array of costs to a path with eight moves.

Usage: from_terrain.py [SIDE]

Each time is in milliseconds, and includes whatever conversion of the array the tool needs. A
peer's is one run, and mazerace's the median of five, each with new threads and memory.

MCP_Geometric, and dijkstra3d with an anisotropy of 1, have rules that mazerace has too, so their
paths must cost the same as its own. pyastar2d and dijkstra3d's bidirectional search take a diagonal
as 1 long, so by mazerace's rule their paths must cost no less.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from peers import Cell, fastest

import mazerace

Costs = NDArray[Any]  # a wall is 0 among integers, and infinity among floats
Ends = tuple[Cell, Cell]
StepCost = Literal["enter", "mean"]

KINDS = ["smooth", "noise", "rough"]
REPEATS = 5
TOLERANCE = 1e-5
# dijkstra3d adds in single precision, so its path may be this much dearer than the best.
PEER_TOLERANCE = 1e-3

graph, dijkstra3d, pyastar2d = map(import_module, ["skimage.graph", "dijkstra3d", "pyastar2d"])


def terrain(kind: str, side: int, dtype: type[np.generic]) -> Costs:
    """Hills from 1 to 255, noise from 1 to 255, or noise from 1 to 9 with a quarter wall."""
    dice, shape = np.random.default_rng(1), (side, side)
    rows, cols = np.ogrid[:side, :side]
    if kind == "smooth":
        costs = np.full(shape, 128.0)
        for wave, (angle, phase) in enumerate(dice.uniform(0, 2 * np.pi, (8, 2))):
            along = cols * np.cos(angle) + rows * np.sin(angle)
            costs += 15.8 * np.sin(0.004 * 1.5**wave * along + phase)
    else:
        costs = dice.uniform(1, 256 if kind == "noise" else 10, shape)
    if kind == "rough":
        is_far_from_ends = abs(rows + cols - side) < side - 40
        costs[is_far_from_ends & (dice.random(shape) < 0.25)] = 0 if dtype is np.uint8 else np.inf
    return costs.astype(dtype)


def with_infinity(costs: Costs) -> Costs:
    """No peer takes 0 for a wall."""
    if costs.dtype.kind == "f" or costs.all():
        return costs
    return np.where(costs == 0, np.float32(np.inf), costs)


def mcp_geometric(costs: Costs, ends: Ends) -> Any:
    search = graph.MCP_Geometric(with_infinity(costs))
    search.find_costs([ends[0]], [ends[1]])
    return search.traceback(ends[1])


def dijkstra(costs: Costs, ends: Ends, **how: object) -> Any:
    # It works in Fortran order, which the transpose has without a copy.
    start, exit_ = (end[::-1] for end in ends)
    path = dijkstra3d.dijkstra(with_infinity(costs).T, start, exit_, connectivity=8, **how)
    return path[:, ::-1]


def astar(costs: Costs, ends: Ends) -> Any:
    weights = with_infinity(costs).astype(np.float32, copy=False)
    return pyastar2d.astar_path(weights, *ends, allow_diagonal=True)


# Each with the rule that its path is priced by, and whether that is its own.
PEERS: dict[str, tuple[Callable[[Costs, Ends], Any], StepCost, bool]] = {
    "MCP_Geometric": (mcp_geometric, "mean", True),
    "dijkstra3d": (partial(dijkstra, anisotropy=(1, 1, 1)), "enter", True),
    "dijkstra3d, bidirectional": (partial(dijkstra, bidirectional=True), "enter", False),
    "pyastar2d": (astar, "enter", False),
}


def converted(costs: Costs) -> mazerace.Maze:
    return mazerace.Maze(costs=costs, zero="wall")


def ours(costs: Costs, ends: Ends, step_cost: StepCost) -> Any:
    mazerace.release()
    return converted(costs).solve(*ends, diagonal=True, corners="squeeze", step_cost=step_cost).path


def usual(work: Callable[[], Any]) -> tuple[float, Any]:
    runs = [fastest(work, 1) for _ in range(REPEATS)]
    return median(ms for ms, _ in runs), runs[0][1]


def price(costs: Costs, path: ArrayLike, step_cost: StepCost) -> float:
    cells = np.asarray(path, np.int64)
    along = with_infinity(costs)[cells[:, 0], cells[:, 1]].astype(np.float64)
    rates = along[1:] if step_cost == "enter" else (along[:-1] + along[1:]) / 2
    return float(rates @ np.hypot(*np.diff(cells, axis=0).T))


def compare(costs: Costs, ends: Ends) -> list[str]:
    rules: list[StepCost] = ["enter", "mean"]
    own = {rule: usual(partial(ours, costs, ends, rule)) for rule in rules}
    times = []
    for name, (peer, rule, is_same_rule) in PEERS.items():
        ms, path = fastest(partial(peer, costs, ends), 1)
        theirs, least = price(costs, path, rule), price(costs, own[rule][1], rule)
        is_right = least <= theirs * (1 + TOLERANCE)
        if is_right and is_same_rule:
            # dijkstra3d stops when it first sees the exit, so its last step may not be the best.
            before = int(path[-2][0]), int(path[-2][1])
            theirs = price(costs, path[:-1], rule)
            least = price(costs, ours(costs, (ends[0], before), rule), rule)
            is_right = least / (1 + TOLERANCE) <= theirs <= least * (1 + PEER_TOLERANCE)
        if not is_right:
            sys.exit(f"{name} finds a cost of {theirs}, and mazerace {least}")
        times.append(ms)
    own_times = [own["enter"][0], own["mean"][0], usual(partial(converted, costs))[0]]
    gain = min(times) / max(own_times[:2])
    return [*(f"{ms:.0f}" for ms in times), *(f"{ms:.1f}" for ms in own_times), f"{gain:.1f}×"]


def main() -> None:
    side = int(sys.argv[1]) if sys.argv[1:] else 4096
    titles = ["Terrain", *PEERS, "`enter`", "`mean`", "Conversion", "Gain"]
    print(f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|")
    for kind in KINDS:
        for dtype in np.uint8, np.float32:
            columns = compare(terrain(kind, side, dtype), ((1, 1), (side - 2, side - 2)))
            print(f"| {kind}, `{dtype.__name__}` | {' | '.join(columns)} |", flush=True)


if __name__ == "__main__":
    main()
