"""Work that does not fit raises MemoryError, in a process with a limit on its address space."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")

SCRIPT = """
import resource
import numpy as np
from mazerace import Maze

{before}
mapped = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (mapped + ({spare} << 20), resource.RLIM_INFINITY))
try:
    print({work})
except MemoryError as error:
    print("refused:", error)
assert Maze(open=[[1, 1]]).solve((0, 0), (0, 1)).steps == 1
"""

LARGE = "maze = Maze.generate('open', (12_000, 12_000))"
OPEN = "maze = Maze.generate('open', (4000, 4000))"
# Its one path passes half of its cells.
WINDING = """
walls = np.zeros((3001, 3001), bool)
walls[1::4, :-1] = walls[3::4, 1:] = True
maze, ends = Maze(walls=walls), ((0, 0), (3000, 3000))
result = maze.solve(*ends, threads=1)
"""


def run(folder, before, work, spare):
    script = SCRIPT.format(before=before, work=work, spare=spare)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("before", "work"),
    [
        ("", "Maze(walls=np.broadcast_to(0.0, (9000, 9000)))"),
        ("cells = np.zeros((30_000, 30_000), bool)", "Maze(walls=cells)"),
        ("open('a.pbm', 'w').write('P4 30000 30000 ' + 'U' * 112_500_000)", "Maze.load('a.pbm')"),
        ("", "Maze.generate('kruskal', (9001, 9001))"),
        (LARGE, "maze.solve()"),
        (LARGE, "maze.reach()"),
        (LARGE, "maze.solve_many(maze.starts, maze.exits)"),
        (LARGE, "maze.distances()"),
        (LARGE, "maze.walls"),
        (LARGE, "maze.regions()"),
        (LARGE, "maze.inflate(300)"),
        (OPEN, "maze.centred()"),
        (OPEN, "maze.solve(centred=True)"),
        (OPEN, "maze.solve_many(maze.starts, maze.exits, centred=True)"),
        (OPEN, "maze.distance_matrix(maze.starts * 5000)"),
        (LARGE, "maze.save('a.txt')"),
        (LARGE, "maze.draw('a.png')"),
        (WINDING, "maze.solve(*ends, 'recursive')"),
        ("", "Maze(costs=np.broadcast_to(0.5, (3000, 3000)))"),
        (OPEN, "maze.solve(diagonal=True, algorithm='sweep')"),
        (OPEN, "maze.distances(diagonal=True)"),
        (WINDING, "result.path"),
        (WINDING, "maze.solve_many([ends[0]] * 200, [ends[1]] * 200, threads=1)"),
        (WINDING, "maze.solve_many(*np.zeros((2, 100_000, 2), int))"),
    ],
)
def test_it_is_refused_by_the_budget(tmp_path, before, work):
    said = run(tmp_path, before, work, spare=48)
    assert said.startswith("refused:") and ("memory budget" in said or "is available" in said)


def test_what_fits_is_done(tmp_path):
    assert run(tmp_path, LARGE, "maze.solve(threads=2).steps", spare=512) == "23994\n"


@pytest.mark.parametrize("spare", [192, 512, 768, 1024, 1500])
def test_a_batch_takes_as_many_workers_as_fit(tmp_path, spare):
    # So many queries, and so long, that every worker gets one and takes its memory.
    work = "{it.steps for it in maze.solve_many([(1, 1)] * 48, [(1, 9999)] * 48, threads=16)}"
    assert run(tmp_path, LARGE, work, spare) == "{9998}\n"
