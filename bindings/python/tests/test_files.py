"""Files, generators and pictures."""

import doctest
import resource
from pathlib import Path

import numpy as np
import pytest

import mazerace
from mazerace import Maze


@pytest.mark.parametrize("extension", [".png", ".PBM", ".txt"])
def test_a_saved_maze_comes_back_with_its_ends(tmp_path, extension):
    maze, file = Maze.generate("wilson", (11, 31), seed=1), tmp_path / f"maze{extension}"
    maze.save(file)
    loaded = Maze.load(file)
    assert np.array_equal(loaded.walls, maze.walls)
    assert (loaded.shape, loaded.starts, loaded.exits) == ((11, 31), [(1, 1)], [(9, 29)])


def test_reading_options(tmp_path):
    (tmp_path / "mouse.txt").write_text("m*c\n,,,\n")
    characters = {"wall_chars": "*", "open_chars": ",", "start_chars": "m", "exit_chars": "c"}
    assert Maze.load(tmp_path / "mouse.txt", **characters).solve().moves == "SEEN"
    np.save(tmp_path / "maze.npy", [[0, 1, 0], [0, 0, 0]])
    assert Maze.load(tmp_path / "maze.npy", invert=True).open.sum() == 1


def test_files_that_will_not_do(tmp_path):
    file = tmp_path / "maze.txt"
    with pytest.raises(FileNotFoundError, match="maze.txt"):
        Maze.load(file)
    file.write_text("%PDF-1.4")
    with pytest.raises(ValueError, match="maze.txt: this is a PDF"):
        Maze.load(str(file))
    file.write_text("####\n#..#\n####\n")
    maze = Maze.load(file)
    with pytest.raises(ValueError, match=r"cannot tell [^-]*; give start=\(row, col\)$"):
        maze.solve()
    assert maze.solve((1, 1), (1, 2)).steps == 1
    for write in maze.save, maze.draw:
        with pytest.raises(ValueError, match="end the name with"):
            write(tmp_path / "maze.doc")
    assert not (tmp_path / "maze.doc").exists()


@pytest.mark.parametrize("family", mazerace.FAMILIES)
def test_generate(family):
    assert Maze.generate(family, (21, 41), seed=2).solve().exit == (19, 39)
    assert not Maze.generate(family, (21, 41), unsolvable=True).solve()


def test_a_share_belongs_to_its_family():
    assert Maze.generate("scattered", (9, 9), density=0).open.sum() >= 49
    assert Maze.generate("braided", (9, 9), loops=1).open.sum() == 40
    assert Maze.generate("eller", (9, 9), loops=1).open.sum() == 40
    with pytest.raises(ValueError, match="braided and eller only"):
        Maze.generate("prim", (9, 9), loops=0.5)


def test_pictures(tmp_path):
    maze = Maze(walls=[[0, 1, 0], [0, 0, 0]])
    result = maze.solve((0, 0), (0, 2))
    result.draw(tmp_path / "solved.txt")
    assert (tmp_path / "solved.txt").read_text() == "S#E\n...\n"
    maze.reach((0, 0)).draw(tmp_path / "region.txt")
    assert (tmp_path / "region.txt").read_text() == "S#~\n~~~\n"
    result.draw(tmp_path / "solved.svg", fit=100)
    assert "<svg" in (tmp_path / "solved.svg").read_text()
    pictures = {shown._repr_png_() for shown in (maze, result, maze.reach((0, 0)))}
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 3


def test_the_examples_in_the_documentation(tmp_path, monkeypatch):
    guide = Path(__file__).resolve().parents[3] / "docs/python.md"
    monkeypatch.chdir(tmp_path)
    for ran in doctest.testfile(str(guide), False, encoding="utf-8"), doctest.testmod(mazerace):
        assert ran.attempted and not ran.failed


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("old")
    maze, limits = Maze.generate("eller", (101, 101)), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        for write in maze.save, maze.draw:
            with pytest.raises(OSError, match="too large"):
                write(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_readers_message_gives_the_row_first(tmp_path):
    (tmp_path / "maze.txt").write_text("###.#\n#...#\n#####\n")
    with pytest.raises(ValueError, match=r"only one gap, at \(0, 3\)"):
        Maze.load(tmp_path / "maze.txt").solve()


def test_a_picture_does_not_replace_its_maze(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("S#E\n...\n")
    maze = Maze.load(file)
    for shown in maze, maze.solve():
        with pytest.raises(ValueError, match="own file"):
            shown.draw(file)
    assert file.read_text() == "S#E\n...\n"


def test_a_readers_hints_are_keywords_that_work(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("S..\n.#.\n\n..E\n")
    with pytest.raises(ValueError, match="line 3, .* or give pad= to keep it$"):
        Maze.load(file)
    assert [Maze.load(file, pad=pad).solve().steps for pad in ("open", "wall")] == [5, None]
    file.write_text("type octile\nheight 2\nwidth 9\nmap\n...\n.@.\n")
    with pytest.raises(ValueError, match="format='text' ignores the header"):
        Maze.load(file)
    assert Maze.load(file, format="text").shape == (2, 3)
    file.write_text("1000\n0000\n0001\n")
    with pytest.raises(ValueError, match=r"give exit=\(row, col\), or load\(invert=True\)"):
        Maze.load(file).solve((1, 1))
    for keyword in "pad", "format":
        with pytest.raises(ValueError, match="stone"):
            Maze.load(file, **{keyword: "stone"})


def test_wide_corridors():
    narrow = Maze.generate("prim", (7, 9), seed=4)
    wide = Maze.generate("prim", (13, 19), seed=4, corridor=3)
    rows, cols = [1, 3, 1, 3, 1, 3, 1], [1, 3, 1, 3, 1, 3, 1, 5, 1]
    assert np.array_equal(wide.open, narrow.open.repeat(rows, 0).repeat(cols, 1))
    assert wide.solve().exit == (11, 17)
    with pytest.raises(ValueError, match="no corridors"):
        Maze.generate("open", (9, 9), corridor=2)
