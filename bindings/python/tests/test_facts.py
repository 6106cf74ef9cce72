"""Regions, masks, a maze's shape, distance matrices and nearest starts."""

import itertools
import pickle

import numpy as np
import pytest

from mazerace import Maze, OutsideError

WALLS = np.random.default_rng(4).random((19, 41)) < 0.4
RULES = [{}, {"diagonal": True}, {"diagonal": True, "corners": "squeeze"}]


def flooded(walls, has_diagonals):
    labels, count = np.zeros(walls.shape, int), 0
    ways = [way for way in itertools.product([-1, 0, 1], repeat=2) if has_diagonals or 0 in way]
    unseen = {(row, col) for row, col in np.argwhere(~walls).tolist()}
    while unseen:
        stack, count = [min(unseen)], count + 1
        while stack:
            if (cell := stack.pop()) in unseen:
                unseen.remove(cell)
                labels[cell] = count
                stack += [(cell[0] + down, cell[1] + right) for down, right in ways]
    return labels


@pytest.mark.parametrize("rules", RULES)
def test_regions_and_masks_are_those_of_a_flood(rules):
    maze, expected = Maze(walls=WALLS), flooded(WALLS, "corners" in rules)
    labels = maze.regions(**rules)
    assert labels.dtype == np.int32 and (labels == expected).all()
    start = np.argwhere(~WALLS)[200]
    flood = maze.reach(start, mask=True, **rules)
    for result in flood, pickle.loads(pickle.dumps(flood)):
        assert (result.mask == (expected == expected[tuple(start)])).all()
    assert maze.reach(start).mask is None


def test_inspect():
    facts = Maze(walls=[[0, 0, 0, 0], [1, 0, 1, 1], [0, 0, 1, 1]]).inspect()
    assert (facts.shape, facts.open, facts.dead_ends, facts.junctions) == ((3, 4), 7, 3, 1)
    assert facts.perfect and facts.thin and facts.longest.steps == 5
    assert {facts.longest.start, facts.longest.exit} == {(0, 3), (2, 0)}
    ring = Maze(walls=[[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]]).inspect()
    assert (ring.regions, ring.loops, ring.perfect, ring.longest) == (2, 1, False, None)


@pytest.mark.parametrize("rules", [*RULES, {"step_cost": "mean"}, {"max_cost": 20}])
def test_a_matrix_and_the_nearest_starts_agree_with_fields(rules):
    dice = np.random.default_rng(5)
    maze = Maze(costs=np.where(WALLS, np.inf, dice.integers(1, 9, WALLS.shape)))
    cells = np.argwhere(~WALLS)[::37]
    fields = np.array([maze.distances(cell, **rules) for cell in cells])
    matrix = maze.distance_matrix(cells, **rules)
    assert matrix.dtype.kind == fields.dtype.kind
    assert matrix == pytest.approx(fields[:, cells[:, 0], cells[:, 1]], 1e-5)
    field, labels = maze.distances(cells, labels=True, **rules)
    assert ((labels == -1) == (field == -1)).all()
    assert np.take_along_axis(fields, labels[None], 0)[0] == pytest.approx(field, 1e-5)


def test_a_matrix_of_walls_or_of_nothing():
    maze = Maze(walls=[[0, 0, 1]])
    assert maze.distance_matrix([(0, 0), (0, 2)]).tolist() == [[0, -1], [-1, -1]]
    assert maze.distance_matrix([]).shape == (0, 0)
    with pytest.raises(OutsideError, match=r"cell \(0, 3\)"):
        maze.distance_matrix([(0, 0), (0, 3)])


def test_timeouts():
    maze = Maze.generate("open", (301, 301))
    for work in (
        maze.regions,
        maze.inspect,
        lambda **it: maze.distance_matrix(maze.starts * 2, **it),
    ):
        with pytest.raises(TimeoutError):
            work(timeout=0)
