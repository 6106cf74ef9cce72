"""Threads, signals, timeouts and forks."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mazerace import Maze

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Large enough that a search runs on a thread of its own.
MAZE = Maze.generate("open", (3001, 3001))
SPREAD = np.random.default_rng(0).integers(1, 3000, (3000, 2))


def endless(maze, **options):
    """Hours of work, unless it is stopped."""
    return maze.solve_many(maze.starts * 50_000, maze.exits * 50_000, "bfs", threads=1, **options)


def test_timeouts():
    assert MAZE.solve(timeout=0).status == "timed_out"
    assert MAZE.solve(timeout=np.inf).status == "found"
    with pytest.raises(TimeoutError):
        MAZE.distances(timeout=0)


def test_python_runs_during_a_search_and_can_cancel_it():
    maze, cancel = Maze.generate("open", (3001, 3001)), threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(endless, maze, cancel=cancel)
        try:
            # The refusal proves that this thread has the GIL while the search is under way.
            with pytest.raises(RuntimeError, match="in use"):
                while not search.done():
                    maze.set_open((0, 0), False)
            assert maze.solve().steps == 5996
        finally:
            cancel.set()
    assert search.result()[-1].status == "cancelled"


@posix
@pytest.mark.parametrize(
    "work",
    [
        lambda: endless(MAZE),
        lambda: MAZE.distance_matrix(SPREAD, diagonal=True),
        lambda: Maze.generate("eller", (60_001, 60_001)),
    ],
)
def test_ctrl_c(work):
    # A shell starts background jobs with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
            work()
    finally:
        signal.signal(signal.SIGINT, before)
    assert MAZE.solve().steps == 5996


def test_threads_share_a_maze():
    with ThreadPoolExecutor(4) as pool:
        steps = pool.map(lambda col: MAZE.solve((1, 1), (1, col)).steps, range(1, 60))
    assert list(steps) == list(range(59))


def region(threads):
    return MAZE.reach(threads=threads).visited


@posix
def test_a_forked_child_can_search():
    assert region(4) == 2999**2
    time.sleep(0.05)  # for the workers to park
    # More kinds of solver than are kept, so that the child would have to end an inherited one.
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(region, range(4, 14)).get(120) == [2999**2] * 10


@posix
def test_a_child_forked_during_a_search_can_change_the_maze():
    maze, cancel = Maze.generate("open", (3001, 3001)), threading.Event()

    def wall_in_the_start():
        maze.set_open((1, 2), False)
        maze.set_open((2, 1), False)
        assert maze.reach().visited == 1
        assert maze.open.sum() == 2999**2 - 2

    with ThreadPoolExecutor() as pool:
        search = pool.submit(endless, maze, cancel=cancel)
        try:
            with pytest.raises(RuntimeError, match="in use"):
                while not search.done():
                    maze.set_open((0, 0), False)
            child = multiprocessing.get_context("fork").Process(target=wall_in_the_start)
            child.start()
            child.join()
        finally:
            cancel.set()
    assert child.exitcode == 0
    assert maze.is_open((1, 2))


def test_near_ends_with_a_long_way_between_outlast_the_first_try():
    walls = np.zeros((2100, 2100), bool)
    walls[:-1, 5] = True
    result = Maze(walls=walls).solve((0, 4), (0, 6), algorithm="bfs")
    assert (result.status, result.steps) == ("found", 2 * 2099 + 2)
