"""Cost maps and diagonal moves."""

import copy
import heapq
import math
import pickle
import tracemalloc
from typing import Any

import numpy as np
import pytest

import mazerace
from mazerace import Maze

ROOT_2 = math.sqrt(2)
DTYPES = [
    "u1",
    "u2",
    "u4",
    "u8",
    "i1",
    "i2",
    "i4",
    "i8",
    "q",
    "f2",
    "f4",
    "f8",
    "g",
    ">u2",
    ">i8",
    ">f4",
]
LAYOUTS: dict[str, Any] = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "backwards": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": lambda array: np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(
        array.shape
    ),
    "lists": np.ndarray.tolist,
}


def least_costs(costs: Any, corners: str | None, step_cost: str) -> Any:
    """Dijkstra's algorithm from the top left."""
    padded, field = np.pad(costs, 1, constant_values=np.inf), np.full(costs.shape, -1.0)
    queue = [(0.0, 1, 1)]
    while queue:
        total, row, col = heapq.heappop(queue)
        if field[row - 1, col - 1] >= 0:
            continue
        field[row - 1, col - 1] = total
        for down, across in np.ndindex(3, 3):
            to = row + down - 1, col + across - 1
            beside = np.isinf([padded[row, to[1]], padded[to[0], col]]).sum()
            length = math.hypot(down - 1, across - 1)
            most = {None: -1, "strict": 0, "cut": 1, "squeeze": 2}[corners]
            if np.isfinite(padded[to]) and (length == 1 or beside <= most):
                rate = padded[to] if step_cost == "enter" else (padded[to] + padded[row, col]) / 2
                heapq.heappush(queue, (total + length * rate, *to))
    return field


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_any_type_and_layout_gives_the_same_costs(dtype: str, layout: str) -> None:
    costs = np.random.default_rng(1).integers(0, 100, (9, 70))
    maze = Maze(costs=LAYOUTS[layout](costs.astype(dtype)), zero="wall")
    assert np.array_equal(maze.costs, np.where(costs == 0, np.inf, costs))


@pytest.mark.parametrize("order", "CF")
def test_a_large_array_is_not_copied_whole(order: str) -> None:
    costs = np.random.default_rng(1).integers(1, 256, (1500, 1100), np.uint8).copy(order)
    tracemalloc.start()
    maze = Maze(costs=costs)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * costs.size
    assert np.array_equal(maze.costs, costs)


def test_infinity_nan_and_masked_cells_are_walls() -> None:
    costs = np.ma.masked_equal([[1.5, np.inf, np.nan, -9999, 0]], -9999)
    maze = Maze(costs=costs, zero="free")
    assert maze.walls.tolist() == [[False, True, True, True, False]]
    assert (maze.zero, maze.cost((0, 0)), maze.cost((0, 3))) == ("free", 1.5, np.inf)
    assert costs.data[0, 3] == -9999
    assert Maze(open=[[1]]).costs is None


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"costs": [[1, 1, 0], [1, 1, 1]]}, ValueError, r"\(0, 2\) costs 0.*zero='wall'"),
        ({"costs": np.array([[1, 1], [-2, 1]], ">i2")}, ValueError, r"\(1, 0\) costs -2"),
        ({"costs": np.array([["1e400"]], np.longdouble)}, ValueError, r"\(0, 0\) costs 1.79"),
        ({"costs": [[1]], "zero": "open"}, ValueError, "wall.*free"),
        ({"costs": [[True]]}, TypeError, "walls="),
        ({"costs": [[1j]]}, TypeError, "complex"),
        ({"costs": [1, 2]}, ValueError, "rows and columns"),
        ({"costs": [[1]], "walls": [[0]]}, TypeError, "exactly one"),
        ({"walls": [[0]], "zero": "wall"}, ValueError, "only with costs"),
        ({"open": [[1.5, 2.5]]}, ValueError, "costs=array"),
        ({"costs": np.broadcast_to(1.0, (10**7, 10**7))}, MemoryError, "needs"),
    ],
)
def test_bad_costs_are_refused(given: dict[str, Any], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        Maze(**given)


@pytest.mark.parametrize("step_cost", ["enter", "mean"])
@pytest.mark.parametrize("corners", [None, "strict", "cut", "squeeze"])
def test_every_call_keeps_to_the_rules(corners: Any, step_cost: Any) -> None:
    dice = np.random.default_rng(3)
    costs = np.where(dice.random((14, 19)) < 0.3, np.inf, dice.integers(1, 9, (14, 19)))
    costs[:3, :3] = 2
    maze, expected = Maze(costs=costs), least_costs(costs, corners, step_cost)
    moves = {"diagonal": corners is not None, "corners": corners}
    rules = {**moves, "step_cost": step_cost}
    is_whole = corners is None and step_cost == "enter"

    field = maze.distances((0, 0), **rules)
    assert field.dtype.kind == ("i" if is_whole else "f") and not field.flags.owndata
    assert field == pytest.approx(expected, rel=1e-5)
    bounded = maze.distances((0, 0), max_cost=20.1, **rules)
    assert bounded == pytest.approx(np.where(expected > 20.1, -1, expected), rel=1e-5)
    assert maze.reach((0, 0), **moves).visited == (expected >= 0).sum()

    far = divmod(int(expected.argmax()), 19)
    result = maze.solve((0, 0), far, **rules)
    assert result.shortest and result.cost == pytest.approx(expected[far], rel=1e-5)
    assert type(result.cost) is (int if is_whole else float)
    assert len(result.path) == result.steps + 1 and tuple(result.path[-1]) == far
    assert maze.verify(result.moves, (0, 0), far, **rules) == result.cost
    dear, cheap = maze.solve_many([(0, 0)] * 2, [far, (0, 1)], max_cost=3, **rules)
    assert (dear.reason, dear.cost, cheap.cost) == ("over_max_cost", None, 2)


def test_rules_that_cannot_be_kept_are_refused() -> None:
    maze, ends = Maze(walls=[[0, 1], [0, 0]]), ((0, 0), (1, 1))
    assert maze.solve(*ends).cost == 2
    for rules, words in [
        ({"corners": "cut"}, "only with diagonal"),
        ({"diagonal": True, "corners": "round"}, "squeeze"),
        ({"step_cost": "leave"}, "mean"),
        ({"max_cost": math.nan}, "max_cost"),
        ({"diagonal": True, "algorithm": "bfs"}, "bfs"),
    ]:
        with pytest.raises(ValueError, match=words):
            maze.solve(*ends, **rules)
    with pytest.raises(ValueError, match=r"from \(0, 0\), step 1, to \(1, 1\), passes a wall"):
        maze.verify("SE", *ends, diagonal=True)
    with pytest.raises(ValueError, match=r"wall at \(0, 1\)"):
        maze.verify("ES", *ends)
    for rule in {"diagonal": True}, {"costs": True}, {"max_cost": 0}:
        with pytest.raises(ValueError, match=f"cannot honour {next(iter(rule))}"):
            mazerace.dask.solve(None, "maze.pbm", *ends, **rule)


def test_a_cost_can_be_changed_and_a_total_is_exact() -> None:
    maze, ends = Maze(costs=[[1, 1, 1, 1]]), ((0, 0), (0, 3))
    for col in 1, 2:
        maze.set_cost((0, col), 2**53 - 1)
    assert maze.solve(*ends).cost == 2**54 - 1
    maze.set_cost((0, 1), np.inf)
    assert maze.solve(*ends).reason == "unreachable"
    with pytest.raises(ValueError, match=r"\(0, 2\) costs -1"):
        maze.set_cost((0, 2), -1)
    with pytest.raises(ValueError, match="no costs"):
        Maze(open=[[1]]).set_cost((0, 0), 2)


@pytest.mark.parametrize("passed", [copy.copy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("dearest", [200, 60_000, 0.5, 0.1])
def test_a_copy_has_all_of_a_maze_or_a_result(passed: Any, dearest: float) -> None:
    maze = Maze(costs=[[1, 7, np.inf], [dearest, 0, 3]], zero="free")
    maze.set_open((0, 1), False)
    twin = passed(maze)
    assert np.array_equal(twin.costs, maze.costs) and twin.zero == "free"
    twin.set_open((0, 1), True)
    assert (twin.cost((0, 1)), maze.cost((0, 1))) == (7, np.inf)

    result = passed(maze.solve((0, 0), (1, 2), diagonal=True, corners="cut"))
    assert (result.moves, result.cost) == ("SE E", 3)
    assert result.path.tolist() == [[0, 0], [1, 1], [1, 2]]


def test_a_pickle_holds_small_costs_in_a_byte_each() -> None:
    assert len(pickle.dumps(Maze(costs=np.full((400, 400), 9.0)))) < 200_000


def test_a_pickle_of_a_result_with_no_cost_opens() -> None:
    stored = (
        b"\x80\x02cmazerace._result\nResult\nq\x00)\x81q\x01}"
        b"q\x02(X\x06\x00\x00\x00statusq\x03X\x05\x00\x00\x00foundq\x04X\x06\x00\x00\x00r"
        b"easonq\x05NX\x05\x00\x00\x00stepsq\x06K\x04X\x08\x00\x00\x00shortes"
        b"tq\x07\x88X\x05\x00\x00\x00startq\x08K\x00K\x00\x86q\tX\x04\x00\x00\x00exitq\n"
        b"K\x00K\x02\x86q\x0bX\t\x00\x00\x00algorithmq\x0cX\x06\x00\x00\x00detour"
        b"q\rX\x07\x00\x00\x00threadsq\x0eK\x01X\x07\x00\x00\x00visitedq\x0fK\x05"
        b"X\t\x00\x00\x00search_msq\x10G?\xe0\x00\x00\x00\x00\x00\x00X\x05\x00\x00\x00stat"
        b"sq\x11NX\n\x00\x00\x00simulationq\x12NX\x05\x00\x00\x00_pathq\x13"
        b"cmazerace._native\nPath\nq\x14K\x00K\x00\x86q\x15X\x04"
        b"\x00\x00\x00SEENq\x16\x86q\x17\x81q\x18ub."
    )
    result = pickle.loads(stored)
    assert (result.moves, result.steps, result.cost) == ("SEEN", 4, 4)
    assert result.path[-1].tolist() == [0, 2]


def test_files_are_read_as_costs_and_drawn_with_their_diagonals(tmp_path: Any) -> None:
    file, picture, moves = tmp_path / "costs.pgm", tmp_path / "picture.txt", tmp_path / "moves"
    file.write_text("P2 3 3 255\n1 0 9\n9 1 9\n9 9 1\n")
    np.save(tmp_path / "costs.npy", np.arange(1.5, 101).reshape(10, 10))
    with pytest.raises(ValueError, match="costs=True"):
        Maze.load(tmp_path / "costs.npy")
    with pytest.raises(ValueError, match="zero='wall'"):
        Maze.load(file, costs=True)
    with pytest.raises(TypeError, match="'cost'"):
        Maze.load(file, cost=True)
    reading, rules = {"costs": True, "zero": "wall"}, {"diagonal": True, "corners": "cut"}
    ends = (0, 0), (2, 2)
    loaded = Maze.load(file, **reading).solve(*ends, **rules)
    result = mazerace.solve_file(file, *ends, **rules, **reading)
    assert result.cost == loaded.cost == pytest.approx(2 * ROOT_2)
    moves.write_text(result.moves)
    for draw in [
        lambda: loaded.draw(picture),
        lambda: result.draw(picture),
        lambda: mazerace.draw_file(file, picture, pickle.loads(pickle.dumps(result)), **reading),
        lambda: mazerace.draw_file(file, picture, moves, *ends, **rules, **reading),
    ]:
        draw()
        assert picture.read_text() == "S#%\n%@%\n%%E\n"
        picture.unlink()
    with pytest.raises(ValueError, match="fail at step 1"):
        mazerace.draw_file(file, picture, moves, *ends, diagonal=True, **reading)

    loaded = Maze.load(file, **reading).solve(*ends, max_cost=2, **rules)
    for unfound in loaded, mazerace.solve_file(file, *ends, max_cost=2, **rules, **reading):
        unfound.draw(picture)
        assert picture.read_text() == "S#%\n%~%\n%%E\n"


def test_a_diagonal_path_is_not_drawn_as_straight_moves_from_disk(tmp_path: Any) -> None:
    maze, file = Maze.generate("open", (2001, 2001)), tmp_path / "open.pbm"
    maze.save(file)
    result = maze.solve((5, 5), (9, 9), diagonal=True)
    with pytest.raises(MemoryError, match="budget"):
        mazerace.draw_file(file, tmp_path / "picture.png", result, memory=400_000)
    with pytest.raises(MemoryError):
        mazerace.solve_file(file, diagonal=True, memory=400_000)
