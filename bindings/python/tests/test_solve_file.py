"""mazerace.solve_file, in memory and from disk."""

import pytest

from mazerace import Maze, OutsideError, solve_file

# Too little for a search of this maze, and enough for its bands.
TIGHT = 400 << 10


@pytest.fixture(scope="module")
def maze():
    return Maze.generate("backtracker", (1201, 801), seed=2)


@pytest.fixture
def file(maze, tmp_path):
    maze.save(tmp_path / "maze.pbm")
    return tmp_path / "maze.pbm"


@pytest.mark.parametrize("memory", [None, TIGHT])
@pytest.mark.parametrize("ends", [{}, {"start": (1101, 3)}, {"start": (5, 7), "exit": [(901, 1)]}])
def test_a_perfect_maze_gets_its_one_path(maze, file, memory, ends):
    result, expected = solve_file(file, **ends, memory=memory, threads=2), maze.solve(**ends)
    assert (result.algorithm == "bands") == (memory == TIGHT)
    assert (result.start, result.exit, result.shortest) == (expected.start, expected.exit, True)
    assert result.moves == expected.moves


@pytest.mark.parametrize("memory", [None, TIGHT])
def test_no_path_is_a_status(file, memory):
    assert solve_file(file, (2, 2), memory=memory).reason == "start_is_wall"
    assert solve_file(file, memory=memory, timeout=0).status == "timed_out"


def test_bad_input(maze, file):
    maze.save(file.with_suffix(".png"))
    with pytest.raises(MemoryError, match="binary PBM"):
        solve_file(file.with_suffix(".png"), memory=TIGHT)
    with pytest.raises(MemoryError, match="at least"):
        solve_file(file, memory=1000)
    with pytest.raises(FileNotFoundError):
        solve_file(file.with_name("missing.pbm"))
    with pytest.raises(OutsideError):
        solve_file(file, (-1, 1))
    with pytest.raises(ValueError, match=r"start \(1, 1101\) is outside"):
        solve_file(file, (1, 1101))
    with pytest.raises(ValueError, match="at least one exit"):
        solve_file(file, exit=[])
