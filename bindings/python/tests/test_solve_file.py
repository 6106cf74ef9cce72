"""mazerace.solve_file and draw_file, in memory and from disk."""

import pickle

import pytest

from mazerace import Maze, OutsideError, draw_file, solve_file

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


@pytest.mark.parametrize("memory", [None, TIGHT])
def test_a_maze_with_loops_gets_a_shortest_path(tmp_path, memory):
    maze = Maze.generate("eller", (1201, 801), seed=2, loops=0.01)
    maze.save(tmp_path / "maze.pbm")
    result = solve_file(tmp_path / "maze.pbm", memory=memory)
    assert (result.steps, result.shortest) == (maze.solve().steps, True)


@pytest.mark.parametrize("memory", [None, TIGHT])
@pytest.mark.parametrize("look", [{"fit": 300}, {"crop": ((1090, 0), (30, 50))}])
def test_a_file_is_drawn_as_its_maze_is(maze, file, memory, look):
    start, moves, picture = (1101, 3), file.with_name("moves"), file.with_name("a.txt")
    maze.solve(start).draw(picture, **look)
    expected = picture.read_text()
    assert "S" in expected
    result = solve_file(file, start, memory=memory)
    moves.write_text(result.moves)
    unpickled = pickle.loads(pickle.dumps(result))
    for draw in (
        lambda: result.draw(picture, **look),
        lambda: draw_file(file, picture, moves, start, memory=memory, **look),
        lambda: draw_file(file, picture, unpickled, memory=memory, **look),
    ):
        picture.unlink()
        draw()
        assert picture.read_text() == expected


def test_a_crop_is_rows_and_then_columns(file):
    picture = file.with_name("a.txt")
    solve_file(file, (1, 1), (0, 0)).draw(picture, crop=((1, 0), (1, 2)))
    assert picture.read_text() == "#S\n"


def test_what_cannot_be_drawn_leaves_no_picture(file):
    moves, picture = file.with_name("moves.txt"), file.with_name("a.png")
    moves.write_text("NN")
    with pytest.raises(ValueError, match="fail at step 1"):
        draw_file(file, picture, moves, memory=TIGHT)
    with pytest.raises(ValueError, match="is the file of moves"):
        draw_file(file, moves, moves)
    with pytest.raises(FileNotFoundError, match="missing"):
        draw_file(file, picture, file.with_name("missing"))
    with pytest.raises(ValueError, match="not the letters$"):
        draw_file(file, picture, "NESW" * 500)
    with pytest.raises(ValueError, match="no path to draw"):
        draw_file(file, picture, solve_file(file, (0, 0)))
    with pytest.raises(ValueError, match="crop must be"):
        draw_file(file, picture, moves, crop=(0, 0, 9, 9))
    with pytest.raises(TypeError, match="colour"):
        draw_file(file, picture, moves, colour="red")
    assert not picture.exists()
