"""mazerace.dask on a real cluster of two worker processes, with every address on the loopback."""

import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import WorkerPlugin

import mazerace.dask
from mazerace import Maze, OutsideError

EXAMPLE = Path(__file__).parents[1] / "examples" / "cluster.py"
SHAPE = (401, 301)
ENDS = {"start": (1, 1), "exit": (399, 299)}


@pytest.fixture(scope="module")
def client():
    with runpy.run_path(str(EXAMPLE))["local_client"]() as client:
        yield client


def saved(tmp_path, family, **options):
    maze, file = Maze.generate(family, SHAPE, seed=1, **options), tmp_path / "maze.pbm"
    maze.save(file)
    return maze, file


def once(marker, action):
    """A plugin that acts in the middle of a search, as the first worker begins its fourth task."""

    # A local class is sent whole, so the workers need not import this file.
    class Once(WorkerPlugin):
        name = "once"
        begun = 0

        def transition(self, key, start, finish, **_):
            self.begun += finish == "executing"
            if self.begun == 4:
                try:
                    marker.touch(exist_ok=False)
                except FileExistsError:
                    return
                action()

    return Once()


def test_a_perfect_maze_gets_its_one_path(client, tmp_path):
    maze, file = saved(tmp_path, "backtracker")
    result = mazerace.dask.solve(client, file, **ENDS, band_rows=24)
    assert (result.status, result.shortest, result.algorithm) == ("found", True, "bands")
    assert np.array_equal(result.path, maze.solve().path)


@pytest.mark.parametrize("family", ["braided", "rooms"])
@pytest.mark.parametrize("options", [{}, {"band_rows": 64, "memory": 60_000}])
def test_loops_and_several_ends_get_a_shortest_path(client, tmp_path, family, options):
    maze, file = saved(tmp_path, family)
    starts, exits = [(1, 1), (1, 299)], [(399, 299), (0, 0), (399, 1)]
    result = mazerace.dask.solve(client, file, starts, exits, **options)
    assert result.shortest and result.steps == maze.solve(starts, exits, algorithm="bfs").steps
    assert result.start in starts and result.exit in exits
    assert maze.open[tuple(result.path.T)].all() and tuple(result.path[-1]) == result.exit


def test_the_example(tmp_path):
    maze, file = saved(tmp_path, "wilson")
    command = [sys.executable, EXAMPLE, file, "1", "1", "399", "299"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed == f"found {maze.solve().steps} True\n"


def test_no_path_and_bad_input(client, tmp_path):
    _, file = saved(tmp_path, "kruskal", unsolvable=True)
    assert mazerace.dask.solve(client, file, **ENDS).reason == "unreachable"
    assert mazerace.dask.solve(client, file, (0, 0), (1, 1)).reason == "start_is_wall"
    with pytest.raises(OutsideError):
        mazerace.dask.solve(client, file, (1, 1), (299, 399))
    with pytest.raises(MemoryError, match="at least"):
        mazerace.dask.solve(client, file, **ENDS, memory=1000)
    with pytest.raises(FileNotFoundError):
        mazerace.dask.solve(client, tmp_path / "missing.pbm", **ENDS)
    (tmp_path / "maze.txt").write_text("S.E\n")
    with pytest.raises(ValueError, match="only a binary PBM"):
        mazerace.dask.solve(client, tmp_path / "maze.txt", (0, 0), (0, 2))


def flip(file):
    """Changes one cell in the middle, and neither the file's length nor its time."""
    before, content = file.stat(), bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_file_that_changes_under_the_run_is_an_error(client, tmp_path):
    _, file = saved(tmp_path, "braided")
    changed = shutil.copy(file, tmp_path / "changed.pbm")
    flip(changed)
    client.register_plugin(once(tmp_path / "changed", lambda: changed.replace(file)))
    with pytest.raises(mazerace.dask.FileChangedError):
        mazerace.dask.solve(client, file, **ENDS, band_rows=50)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_copies_are_one_file_if_their_content_is(client, tmp_path):
    maze, file = saved(tmp_path, "backtracker")
    homes = client.run(os.getcwd)
    # In each worker this names a file of its own, as on two machines.
    name = "/proc/self/cwd/maze.pbm"
    try:
        for number, worker in enumerate(homes):
            folder = tmp_path / str(number)
            folder.mkdir()
            copy = Path(shutil.copy(file, folder))
            os.utime(copy, (number, number))
            client.run(os.chdir, folder, workers=[worker])
        assert mazerace.dask.solve(client, name, **ENDS, band_rows=24).moves == maze.solve().moves
        flip(copy)
        with pytest.raises(mazerace.dask.FileChangedError, match="differs between workers"):
            mazerace.dask.solve(client, name, **ENDS, band_rows=24)
    finally:
        for worker, home in homes.items():
            client.run(os.chdir, home, workers=[worker])


def test_a_killed_worker_costs_only_a_retry(client, tmp_path):
    maze, file = saved(tmp_path, "braided")
    calm = mazerace.dask.solve(client, file, **ENDS, band_rows=24)
    assert calm.shortest and calm.steps == maze.solve(algorithm="bfs").steps
    assert maze.open[tuple(calm.path.T)].all()

    before = set(client.run(os.getpid).values())
    die = once(tmp_path / "killed", lambda: os.kill(os.getpid(), signal.SIGKILL))
    client.register_plugin(die)
    assert mazerace.dask.solve(client, file, **ENDS, band_rows=24).moves == calm.moves
    assert len(before & set(client.run(os.getpid).values())) == 1
