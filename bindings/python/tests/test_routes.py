"""A radius, centring, near misses, waypoints and metres."""

import copy
import itertools
import math
import pickle

import numpy as np
import pytest

from mazerace import Maze, draw_file, solve_file

CORRIDOR = np.pad(np.zeros((5, 30), bool), ((1, 1), (0, 0)), constant_values=True)
PILLAR = np.zeros((21, 21), bool)
PILLAR[10, 10] = True
ACROSS = (10, 0), (10, 20)


def scattered(seed, share):
    return np.random.default_rng(seed).random((23, 37)) < share


def stays_in(open_cells, waypoints):
    shares = np.linspace(0, 1, 998)[:, None]
    lines = (np.rint(a + (b - a) * shares) for a, b in itertools.pairwise(waypoints))
    return all(open_cells[tuple(line.astype(int).T)].all() for line in lines)


@pytest.mark.parametrize("radius", [0, 1, 1.5, np.float32(2), math.sqrt(5), 300])
def test_inflate_closes_the_cells_within_the_radius(radius):
    walls = scattered(1, 0.02)
    gaps = np.moveaxis(np.indices(walls.shape), 0, 2)[:, :, None] - np.argwhere(walls)
    room = np.sqrt((gaps**2).sum(3)).min(2)
    assert (Maze(walls=walls).inflate(radius).open == (room > radius)).all()


def test_inflate_keeps_costs_and_ends():
    assert Maze(costs=[[np.inf, 2, 3]]).inflate(1).costs.tolist() == [[np.inf, np.inf, 3]]
    assert Maze.generate("open", (9, 9)).inflate(1).exits == [(7, 7)]


@pytest.mark.parametrize("radius", [-1, math.nan, math.inf, "2", True])
def test_a_bad_radius_is_refused(radius):
    maze = Maze(walls=PILLAR)
    for call in maze.inflate, lambda radius: maze.solve(*ACROSS, radius=radius):
        with pytest.raises((TypeError, ValueError), match="radius must be"):
            call(radius)


def test_a_radius_holds_for_the_path_and_its_waypoints(tmp_path):
    maze = Maze(walls=PILLAR)
    maze.save(tmp_path / "a.npy")
    [of_many] = maze.solve_many([ACROSS[0]], [ACROSS[1]], radius=3)
    of_file = solve_file(tmp_path / "a.npy", *ACROSS, radius=3)
    for result in maze.solve(*ACROSS, radius=3), of_many, of_file:
        assert result.steps == 28
        assert stays_in(maze.inflate(3).open, result.waypoints())


def test_an_end_with_no_room_is_named():
    result = Maze(walls=CORRIDOR).solve((1, 4), (3, 29), radius=1)
    assert (result.reason, result.nearest_fit) == ("start_too_near_wall", (2, 4))
    assert result.waypoints() is result.length is None


def test_a_centred_route_keeps_to_the_middle():
    maze, ends = Maze(walls=CORRIDOR), ((1, 0), (1, 29))
    result = maze.solve(*ends, centred=True)
    assert (result.cost, result.shortest) == (33, False)
    assert [3, 15] in result.path.tolist()
    assert maze.centred().solve(*ends).steps == 33
    with pytest.raises(ValueError, match="no greatest cost"):
        maze.solve(*ends, centred=True, max_cost=50)


def test_a_near_miss_says_so_and_has_its_path(tmp_path):
    maze, ends, file = Maze(walls=[[0, 0, 0, 1, 0]]), ((0, 0), (0, 4)), tmp_path / "a.npy"
    maze.save(file)
    [of_many] = maze.solve_many([ends[0]], [ends[1]], nearest=True)
    for it in maze.solve(*ends, nearest=True), of_many, solve_file(file, *ends, nearest=True):
        assert (it.status, it.reason, bool(it)) == ("fell_short", "unreachable", False)
        assert (it.moves, it.end, it.exit, it.short_by) == ("EE", (0, 2), (0, 4), 2)
        it.draw(tmp_path / "a.svg")
        draw_file(file, tmp_path / "a.svg", it)
    assert maze.solve((0, 0), (0, 2), nearest=True).status == "found"


@pytest.mark.parametrize("diagonal", [False, True])
def test_waypoints_are_few_and_in_sight_of_each_other(diagonal):
    walls = scattered(2, 0.1)
    walls[0, 0] = walls[-1, -1] = False
    result = Maze(walls=walls).solve((0, 0), (22, 36), diagonal=diagonal)
    waypoints = result.waypoints()
    assert waypoints[[0, -1]].tolist() == [[0, 0], [22, 36]]
    assert stays_in(~walls, waypoints) and len(waypoints) < result.steps / 2
    assert result.length == pytest.approx(np.hypot(*np.diff(result.path, axis=0).T).sum())
    assert Maze(walls=walls).solve((0, 0), (0, 0)).waypoints().tolist() == [[0, 0]]


@pytest.mark.parametrize("has_costs", [False, True])
def test_waypoints_are_those_of_the_maze_as_it_was(has_costs):
    dice, walls, ends = np.random.default_rng(3), scattered(3, 0.1), ((0, 0), (22, 36))
    maze = Maze(costs=np.where(walls, np.inf, 2)) if has_costs else Maze(walls=walls)
    late, expected = [], []
    for _ in range(12):
        for end in ends:
            maze.set_cost(end, 2) if has_costs else maze.set_open(end, True)
        late.append(maze.solve(*ends, threads=1, nearest=True))
        expected.append(maze.solve(*ends, threads=1, nearest=True).waypoints().tolist())
        for cell in dice.integers(0, walls.shape, (150, 2)):
            maze.set_open(cell, dice.random() < 0.9)
            if has_costs and dice.random() < 0.3:
                maze.set_cost(cell, 9.5)
    assert [result.waypoints().tolist() for result in late] == expected


def test_a_result_outlives_many_changes():
    maze = Maze(walls=PILLAR)
    result = maze.solve((0, 0), (5, 9))
    for turn in range(100_001):
        maze.set_open((2, 4), turn % 2)
    assert result.waypoints().tolist() == [[0, 0], [5, 9]]
    del result


def test_waypoints_on_water_keep_to_the_water(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 3\nwidth 3\nmap\nWWW\nWWW\nWW.\n")
    lake = Maze.load(tmp_path / "a.map")
    results = lake.solve_many([(0, 0), (2, 2), (0, 0)], [(1, 2), (2, 2), (0, 1)])
    lake.set_open((0, 1), False)
    waypoints = [each.waypoints().tolist() for each in results]
    assert waypoints == [[[0, 0], [1, 2]], [[2, 2]], [[0, 0], [0, 1]]]


@pytest.mark.parametrize(
    "passed", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_waypoints_are_copied_and_pickled(passed):
    maze = Maze.generate("backtracker", (201, 201))
    result = passed(maze.solve())
    assert (result.waypoints() == maze.solve().waypoints()).all()
    assert len(pickle.dumps(result)) < 1.2 * result.steps + 1000


def test_a_result_with_no_maze_says_how_to_have_waypoints(tmp_path):
    Maze(walls=PILLAR).save(tmp_path / "a.npy")
    asked = tmp_path / "a.npy", (0, 0), (5, 9)
    with pytest.raises(ValueError, match="waypoints=True"):
        solve_file(*asked).waypoints()
    assert solve_file(*asked, waypoints=True).waypoints().tolist() == [[0, 0], [5, 9]]


def test_a_result_of_the_first_release_opens():
    stored = (
        b"ccopy_reg\n_reconstructor\n(cmazerace._result\nResult\nc__builtin__\nobject\nNtR"
        b"(dVstatus\nVfound\nsVsteps\nI2\nsVexit\n(I1\nI1\ntsV_path\n"
        b"cmazerace._native\nPath\n((I0\nI0\ntVSE\ntRsb."
    )
    result = pickle.loads(stored)
    assert (result.end, result.length, result.short_by, result.mask) == ((1, 1), 2, None, None)


def ros_map(folder, yaw):
    (folder / "a.pgm").write_bytes(b"P5 30 7 255\n" + np.uint8(~CORRIDOR * 254).tobytes())
    (folder / "a.yaml").write_text(
        f"image: a.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, {yaw}]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    return Maze.load(folder / "a.yaml")


def test_a_ros_map_has_metres(tmp_path):
    maze = pickle.loads(pickle.dumps(ros_map(tmp_path, 0)))
    ends = [-0.975, 2.175], [0.475, 2.175]
    [of_many] = maze.solve_many([ends[0]], [ends[1]], radius=0.1, world=True)
    for result in copy.copy(maze.solve(*ends, radius=0.1, world=True)), of_many:
        assert (result.start, result.exit, result.metres) == ((3, 0), (3, 29), 1.45)
        assert result.waypoints(world=True).tolist() == list(ends)
    statuses = [maze.solve(*ends, world=True, max_cost=it).status for it in (1.4, 1.45, np.inf)]
    assert statuses == ["no_path", "found", "found"]
    # 0.15 / 0.05 is just under 3.
    assert maze.solve(*ends, radius=0.15, world=True).reason == "start_too_near_wall"
    narrow = maze.inflate(0.1, world=True)
    assert (narrow.open.sum(), narrow.frame) == (30, maze.frame)
    with pytest.raises(ValueError, match="outside the map"):
        maze.solve((5, 5), ends[1], world=True)


def test_a_frame_turns_with_its_yaw(tmp_path):
    frame = ros_map(tmp_path, math.pi / 2).frame
    assert frame.centre((6, 2)).tolist() == [-1.025, 2.125]
    assert frame.cell([(-1.025, 2.125)]).tolist() == [[6, 2]]


def test_other_mazes_have_no_metres():
    maze = Maze(walls=PILLAR)
    with pytest.raises(ValueError, match="no metres"):
        maze.solve(*ACROSS, world=True)
    with pytest.raises(ValueError, match="no metres"):
        maze.solve(*ACROSS).waypoints(world=True)
