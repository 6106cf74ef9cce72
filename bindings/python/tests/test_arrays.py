"""Arrays in, and arrays out."""

import pickle

import numpy as np
import pytest

from mazerace import Maze

WALLS = np.random.default_rng(1).random((37, 70)) < 0.3

LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "list": np.ndarray.tolist,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "i4", "u8", "f2", "f4", ">f8"])
def test_every_type_and_layout_gives_the_same_maze(dtype, layout):
    array = LAYOUTS[layout](WALLS.astype(dtype))
    assert np.array_equal(Maze(walls=array).walls, WALLS)
    assert np.array_equal(Maze(open=array).open, WALLS)


@pytest.mark.parametrize("value", [np.uint8(255), np.int8(-1), 256, 2**32, 0.5, np.inf])
def test_anything_but_zero_is_true(value):
    assert Maze(walls=np.array([[0, value]], type(value))).walls.tolist() == [[False, True]]


@pytest.mark.parametrize("keyword", ["walls", "open"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_terrain_is_not_a_mask(keyword, layout):
    terrain = np.zeros((4, 5))
    terrain[1, 2], terrain[3, 4] = 1, 2.5
    with pytest.raises(ValueError, match=r"both 1.0 at \(1, 2\) and 2.5 at \(3, 4\)") as refusal:
        Maze(**{keyword: LAYOUTS[layout](terrain)})
    assert f"{keyword}=array != 0" in str(refusal.value)


@pytest.mark.parametrize("order", "CF")
def test_two_values_are_noticed_however_far_apart(order):
    terrain = np.zeros((700, 900), np.float32, order)
    terrain[300, 400] = terrain[699, 899] = 0.1
    assert Maze(walls=terrain).walls.sum() == 2
    terrain[699, 899] = 0.2
    with pytest.raises(ValueError, match=r"0.1 at \(300, 400\) and 0.2 at \(699, 899\)"):
        Maze(walls=terrain)


def test_infinity_is_never_walked_through():
    costs = np.array([[1, np.inf, 1]])
    with pytest.raises(ValueError, match=r"1.0 at \(0, 0\) and inf at \(0, 1\).*walls=np.isinf"):
        Maze(open=costs)
    with pytest.raises(ValueError, match=r"inf at \(0, 1\).*open=np.isfinite"):
        Maze(open=costs - 1)
    assert Maze(walls=costs - 1).solve((0, 0), (0, 2)).reason == "unreachable"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["i1", ">i2", "i8", "u8"])
def test_cells_come_in_every_type_and_layout(dtype, layout):
    cells = np.array([[0, 4], [2, 1], [1, 0]], dtype)
    field = Maze(open=np.ones((3, 5))).distances(LAYOUTS[layout](cells))
    assert np.argwhere(field == 0).tolist() == [[0, 4], [1, 0], [2, 1]]


def test_a_result_keeps_its_own_ends():
    starts = np.array([[0, 0]], np.uint64)
    result = Maze(open=np.ones((3, 5))).solve(starts, (2, 4))
    before = result._repr_png_()
    starts[0] = 1, 1
    assert result._repr_png_() == before


def test_negative_zero_is_zero():
    assert Maze(walls=[[-0.0]]).is_open((0, 0))


@pytest.mark.parametrize(
    ("array", "error", "words"),
    [
        (np.zeros(5), ValueError, r"\(5,\)"),
        (np.zeros((4, 4, 3)), ValueError, r"\(4, 4, 3\)"),
        (np.zeros((0, 4)), ValueError, r"\(0, 4\)"),
        ([[0, 0, 0], [0, 0, np.nan]], ValueError, r"NaN at \(1, 2\)"),
        ([[0, 1, 2, np.nan]], ValueError, r"NaN at \(0, 3\)"),
        (np.ma.masked_equal([[0, 2]], 2), ValueError, "masked"),
        ([["#", "."]], TypeError, "bools, integers or floats"),
        ([[1j]], TypeError, "complex"),
    ],
)
def test_a_doubtful_array_is_refused(array, error, words):
    with pytest.raises(error, match=words):
        Maze(walls=array)


def test_the_polarity_must_be_named():
    for build in Maze, lambda: Maze(WALLS), lambda: Maze(walls=WALLS, open=WALLS):
        with pytest.raises(TypeError):
            build()


def test_a_maze_changes_only_by_set_open():
    walls = np.zeros((1, 3), bool)
    maze = Maze(walls=walls)
    walls[0, 1] = True
    with pytest.raises(ValueError, match="read-only"):
        maze.walls[0, 1] = True
    assert maze.solve((0, 0), (0, 2)).steps == 2
    maze.set_open((0, 1), False)
    assert maze.solve((0, 0), (0, 2)).reason == "unreachable"


def test_mazes_and_results_can_be_pickled():
    maze = Maze.generate("kruskal", (21, 35), seed=3)
    copy, result = pickle.loads(pickle.dumps((maze, maze.solve())))
    assert np.array_equal(copy.walls, maze.walls)
    assert np.array_equal(result.path, copy.solve().path)
