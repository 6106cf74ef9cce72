"""mazerace.dask on a real cluster of two worker processes, with every address on the loopback."""

import os
import runpy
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


def once(task, marker, action):
    """A plugin that acts the first time that any worker begins a task of some kind."""

    # A local class is sent whole, so the workers need not import this file.
    class Once(WorkerPlugin):
        name = "once"

        def transition(self, key, start, finish, **_):
            if finish == "executing" and task in key:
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
    with pytest.raises(FileNotFoundError):
        mazerace.dask.solve(client, tmp_path / "missing.pbm", **ENDS)
    (tmp_path / "maze.txt").write_text("S.E\n")
    with pytest.raises(ValueError, match="only a binary PBM"):
        mazerace.dask.solve(client, tmp_path / "maze.txt", (0, 0), (0, 2))


def test_a_file_that_changes_under_the_run_is_an_error(client, tmp_path):
    _, file = saved(tmp_path, "braided")
    client.register_plugin(once("split", tmp_path / "changed", lambda: os.utime(file, (1, 1))))
    with pytest.raises(mazerace.dask.FileChangedError):
        mazerace.dask.solve(client, file, **ENDS, band_rows=50)


def test_a_killed_worker_costs_only_a_retry(client, tmp_path):
    maze, file = saved(tmp_path, "braided")
    calm = mazerace.dask.solve(client, file, **ENDS, band_rows=24)
    assert not calm.shortest and calm.steps >= maze.solve().steps
    assert maze.open[tuple(calm.path.T)].all()

    before = set(client.run(os.getpid).values())
    die = once("expand", tmp_path / "killed", lambda: os.kill(os.getpid(), signal.SIGKILL))
    client.register_plugin(die)
    assert mazerace.dask.solve(client, file, **ENDS, band_rows=24).moves == calm.moves
    assert len(before & set(client.run(os.getpid).values())) == 1
