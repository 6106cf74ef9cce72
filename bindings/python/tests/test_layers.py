"""Loaded mazes, in which the ends of a search decide which cells it may use."""

import pickle

import numpy as np
import pytest

from mazerace import Maze

# Both doors are in the top wall, so the way round is far shorter than the way through.
WALLS = ["# ####### #"] + ["#   ###   #"] * 6 + ["#         #", "###########"]
GROUND = np.pad([[cell == "#" for cell in row] for row in WALLS], 3)
BEFORE_THE_DOORS = (2, 4), (2, 12)
THROUGH, ROUND = 24, 8

LAKE = "type octile\nheight 3\nwidth 4\nmap\nW.WW\nWWW.\n....\n"


def as_loaded(maze):
    return maze


def as_pickled(maze):
    return pickle.loads(pickle.dumps(maze))


either = pytest.mark.parametrize("passed", [as_loaded, as_pickled])


@pytest.fixture
def picture(tmp_path):
    Maze(walls=GROUND).save(tmp_path / "maze.png")
    return tmp_path / "maze.png"


@pytest.fixture
def lake(tmp_path):
    (tmp_path / "lake.map").write_text(LAKE)
    return Maze.load(tmp_path / "lake.map")


@either
def test_an_end_before_a_door_reaches_it_and_goes_no_further_outside(picture, passed):
    maze, (start, exit) = passed(Maze.load(picture)), BEFORE_THE_DOORS
    assert maze.solve(start, exit).steps == THROUGH
    results = maze.solve_many([start, (3, 4), (14, 0)], [exit, (3, 12), exit])
    assert [each.steps for each in results] == [THROUGH, THROUGH - 2, None]
    field = maze.distances(start)
    assert (field[exit], field[14, 0]) == (THROUGH, -1)
    assert maze.reach(start).visited == (field >= 0).sum() > maze.reach().visited
    assert maze.walls[start]


def test_the_margin_is_the_callers_to_decide(picture, tmp_path):
    assert Maze(walls=GROUND).solve(*BEFORE_THE_DOORS).steps == ROUND
    assert Maze.load(picture, keep_margin=True).solve(*BEFORE_THE_DOORS).steps == ROUND
    array = tmp_path / "maze.npy"
    np.save(array, GROUND)
    assert Maze.load(array).solve(*BEFORE_THE_DOORS).steps == ROUND
    assert Maze.load(array, block_margin=True).solve(*BEFORE_THE_DOORS).steps == THROUGH
    with pytest.raises(ValueError, match="not both"):
        Maze.load(picture, keep_margin=True, block_margin=True)


@either
def test_water_joins_water(lake, passed, tmp_path):
    maze = passed(lake)
    assert maze.solve((0, 0), (0, 3)).moves == "SEENE"
    results = maze.solve_many([(0, 0), (2, 0), (0, 0)], [(0, 3), (1, 3), (2, 0)])
    assert [each.steps for each in results] == [5, 4, None]
    assert maze.distances((0, 0)).tolist() == [[0, -1, 4, 5], [1, 2, 3, -1], [-1] * 4]
    maze.reach((0, 0)).draw(tmp_path / "lake.txt")
    assert (tmp_path / "lake.txt").read_text() == "S#~~\n~~~#\n####\n"
    with pytest.raises(ValueError, match="both land and water"):
        maze.reach([(0, 0), (2, 0)])


@either
def test_a_changed_cell_holds_for_every_search(picture, lake, passed):
    lake.set_open((1, 1), False)
    assert passed(lake).solve((0, 0), (0, 3)).reason == "unreachable"
    maze = Maze.load(picture)
    maze.set_open((10, 8), False)
    assert passed(maze).solve(*BEFORE_THE_DOORS).reason == "unreachable"


def test_a_pickle_with_no_layers_opens():
    # The state of the first release, in protocol 0.
    stored = (
        b"ccopy_reg\n_reconstructor\n(cmazerace._maze\nMaze\nc__builtin__\nobject\nNtR"
        b"(dVshape\n(I2\nI3\ntsVopen\ncnumpy\narray\n((lI188\naVuint8\ntRs"
        b"Vstart\n(l(I0\nI0\ntasVexit\n(l(I0\nI2\ntasb."
    )
    maze = pickle.loads(stored)
    assert (maze.starts, maze.exits, maze.solve().moves) == ([(0, 0)], [(0, 2)], "SEEN")
