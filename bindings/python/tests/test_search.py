"""The answers, against a plain breadth-first search."""

from collections import deque

import numpy as np
import pytest

import mazerace
from mazerace import Maze


def flood(walls, *starts):
    steps, queue = np.full(walls.shape, -1), deque((start, 0) for start in starts)
    while queue:
        (row, col), step = queue.popleft()
        inside = 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1]
        if inside and not walls[row, col] and steps[row, col] < 0:
            steps[row, col] = step
            around = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
            queue.extend((cell, step + 1) for cell in around)
    return steps


WALLS = np.random.default_rng(2).random((23, 71)) < 0.35
PAIRS = np.random.default_rng(3).choice(np.argwhere(~WALLS), (40, 2))
STEPS = [flood(WALLS, tuple(start))[tuple(exit)] for start, exit in PAIRS]
MAZE = Maze(walls=WALLS)


def check(result, start, exit, steps):
    if steps < 0:
        assert (result.status, result.reason, result.steps) == ("no_path", "unreachable", None)
        assert not result and result.path is None and not result.shortest
        return
    path = result.path
    assert result and result.status == "found" and path.shape == (result.steps + 1, 2)
    assert result.steps == steps if result.shortest else result.steps >= steps
    assert (result.start, result.exit) == (tuple(start), tuple(exit))
    assert np.array_equal(path[[0, -1]], [start, exit])
    assert (abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
    assert not WALLS[tuple(path.T)].any()


@pytest.mark.parametrize("algorithm", mazerace.ALGORITHMS)
def test_solve(algorithm):
    assert min(STEPS) < 0 < max(STEPS)
    for (start, exit), steps in zip(PAIRS, STEPS):
        check(MAZE.solve(start, exit, algorithm, threads=2), start, exit, steps)


def test_solve_many():
    results = MAZE.solve_many(PAIRS[:, 0], PAIRS[:, 1], threads=3)
    for result, (start, exit), steps in zip(results, PAIRS, STEPS, strict=True):
        check(result, start, exit, steps)
        assert result.shortest == (steps >= 0)
    assert MAZE.solve_many([], []) == []
    with pytest.raises(ValueError, match="40 starts and 39 exits"):
        MAZE.solve_many(PAIRS[:, 0], PAIRS[1:, 1])


@pytest.mark.parametrize("starts", PAIRS[:4].tolist() + [PAIRS[4, :1].tolist()])
def test_distances_and_reach(starts):
    expected = flood(WALLS, *starts)
    assert np.array_equal(MAZE.distances(starts), expected)
    assert MAZE.reach(starts).visited == (expected >= 0).sum()


def test_the_nearest_of_several_ends_is_taken():
    result = Maze(open=np.ones((2, 9))).solve([(0, 0), (1, 5)], [(0, 8), (0, 4)])
    assert (result.start, result.exit, result.steps) == ((1, 5), (0, 4), 2)


def test_an_end_in_a_wall():
    maze = Maze(walls=[[0, 1]])
    assert maze.solve((0, 1), (0, 0)).reason == "start_is_wall"
    assert maze.solve((0, 0), (0, 1)).reason == "exit_is_wall"
    with pytest.raises(ValueError, match="the start is a wall"):
        maze.distances((0, 1))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"exit": (70, 22)}, IndexError, r"exit \(70, 22\) is outside .* \(23, 71\)"),
        ({"start": (-1, 0)}, ValueError, r"start \(-1, 0\) is outside"),
        ({"start": (0.5, 0)}, TypeError, "integers"),
        ({"start": (0, 0, 0)}, ValueError, r"\(row, col\)"),
        ({"start": None}, ValueError, "give start="),
        ({"exit": []}, ValueError, "exits is empty"),
        ({"algorithm": "guess"}, ValueError, "par-bfs"),
        ({"threads": -1}, ValueError, "threads must be from 1"),
        ({"threads": 1.5}, TypeError, "threads must be an integer"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"timeout": np.nan}, ValueError, "timeout"),
        ({"schedule_seed": 1}, ValueError, "only with simulate"),
        ({"simulate": 4, "threads": 2}, ValueError, "not both"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        MAZE.solve(**{"start": (0, 0), "exit": (1, 1), **arguments})


def test_statistics():
    maze = Maze.generate("braided", (301, 301))
    assert maze.solve().stats is None
    real = maze.solve(algorithm="par-bfs", threads=2, stats=True)
    assert len(real.stats["workers"]) == 2 and real.simulation is None
    assert sum(levels["cells"] for levels in real.stats["frontier"]) == real.visited

    virtual = maze.solve(algorithm="race", simulate=8, schedule_seed=5)
    assert virtual.stats["simulated"] and virtual.simulation["schedule_seed"] == 5
    assert sum(worker["cells"] for worker in virtual.stats["workers"]) == virtual.visited
    assert virtual.stats["finish"]["winner"] in range(8)


def test_the_rows_and_columns_of_np_where_are_not_taken_for_cells():
    maze, marks = Maze(open=np.ones((3, 3))), np.array([[0, 0, 1], [0, 0, 1], [0, 0, 0]])
    with pytest.raises(TypeError, match="argwhere"):
        maze.solve((2, 2), np.where(marks))
    assert maze.solve((2, 2), np.argwhere(marks)).exit == (1, 2)


def test_distances_take_a_count_of_threads():
    maze = Maze(open=[[1, 1, 1]])
    assert maze.distances((0, 0), threads=3).tolist() == [[0, 1, 2]]
    with pytest.raises(ValueError, match="threads must be from 1"):
        maze.distances((0, 0), threads=0)


def test_knobs_shape_a_search_and_are_recorded():
    maze = Maze.generate("braided", (201, 201), seed=1)
    eager = {"burst": 1, "alone": 0, "victim": "random"}
    usual, tuned = (maze.solve(algorithm="race-cells", simulate=64, tune=it) for it in ({}, eager))
    assert (usual.tuning, tuned.tuning) == (None, eager)
    assert tuned.steps < usual.steps
    assert maze.reach(tune=eager).tuning == eager
    assert maze.solve_many(maze.starts, maze.exits, tune=eager)[0].tuning == eager
    assert "1 to 65536" in mazerace.KNOBS["burst"]


@pytest.mark.parametrize(
    ("tune", "error", "words"),
    [
        ({"bust": 1}, ValueError, "not a knob"),
        ({"burst": 0}, ValueError, "1 to 65536"),
        ({"burst": 1.5}, ValueError, "1 to 65536"),
        ("burst=1", TypeError, "must be a dict"),
    ],
)
def test_bad_knobs_are_refused(tune, error, words):
    with pytest.raises(error, match=words):
        MAZE.solve(*PAIRS[0], tune=tune)
