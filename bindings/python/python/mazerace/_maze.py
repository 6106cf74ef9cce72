"""A maze, and the questions that can be put to it."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _costs, _frame, _mask, _native, _reading
from ._arguments import Cell, CellLike, Cells, CellsLike, Options, Tuning, no_cells, whole
from ._facts import Facts, Longest
from ._files import write_whole
from ._frame import MapFrame
from ._picture import Crop, Frame, Scene
from ._reading import Reading
from ._result import Result
from ._rules import Corners, Rules, StepCost, Zero, checked_radius

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Cells, or with `world=True` points in metres.
Ends = CellsLike | ArrayLike

# The scratch memory for a maze of more cells than this is given back when the maze goes.
LARGE = 1 << 26
LARGE_WITH_COSTS = 1 << 23


class Maze:
    """A rectangle of cells, each open or a wall, at one bit a cell.

    Give a two-dimensional array as ``walls`` or as ``open``: the cells that are true, or not zero,
    are what the keyword says. Floats may hold only one value other than zero.

    Or give each cell's cost as ``costs``, in which infinity, NaN and masked cells are walls. A cost
    of 0 is refused unless ``zero`` says whether it is a ``"wall"`` or ``"free"``.

    The array is copied. Any number of threads may search one maze.
    """

    _source: Path | None = None
    _frame: MapFrame | None = None

    def __init__(
        self,
        *,
        walls: ArrayLike | None = None,
        open: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        zero: Zero | None = None,
    ) -> None:
        arrays = {"walls": walls, "open": open, "costs": costs}
        given = [(name, array) for name, array in arrays.items() if array is not None]
        if len(given) != 1:
            raise TypeError(
                "give exactly one of Maze(walls=array), Maze(open=array) and Maze(costs=array)"
            )
        [(name, array)] = given
        if name == "costs":
            grid = _costs.grid(array, zero)
        elif zero is not None:
            raise ValueError("zero applies only with costs")
        else:
            mask = _mask.mask(name, array)
            grid = _native.Grid(mask.shape, [mask.reshape(-1)], name == "open")
        why = "a maze made from an array has no ends of its own"
        self._adopt(grid, f"{why}; give start=(row, col)", f"{why}; give exit=(row, col)")

    def _adopt(self, grid: _native.Grid, starts: ArrayLike, exits: ArrayLike) -> Maze:
        """Takes a grid, and for each kind of end its cells or why there are none."""
        self._grid = grid
        self._process = os.getpid()  # the one that made the grid
        self._ends: dict[str, Cells | str] = {
            role: ends if isinstance(ends, str) else np.asarray(ends, np.uint64).reshape(-1, 2)
            for role, ends in (("start", starts), ("exit", exits))
        }
        if grid.shape[0] * grid.shape[1] > (LARGE_WITH_COSTS if grid.has_costs else LARGE):
            weakref.finalize(self, _native.release)
        return self

    @classmethod
    def load(cls, path: str | PathLike[str], **reading: Unpack[Reading]) -> Maze:
        """Reads a file of any format that the program reads, and finds its ends.

        ``invert`` takes light pixels, or zeros, as wall. ``threshold`` takes as wall the pixels
        darker than that shade, from 0 to 255. ``keep_margin`` leaves open the cells round an outer
        wall, and ``block_margin`` walls them up in any format. The ``_chars`` name the characters
        of a text file, and ``pad`` says how its short rows go on. ``format`` reads the file as that
        format, whatever it looks like. ``costs=True`` takes the file's values as costs, and ``zero``
        is then as for an array.
        """
        keywords = _reading.keywords(reading)
        maze = cls.__new__(cls)
        maze._source = Path(path).resolve()
        grid, starts, exits, frame = _native.load(path, keywords)
        maze._frame = None if frame is None else MapFrame(**frame)
        return maze._adopt(grid, starts, exits)

    @classmethod
    def generate(
        cls,
        family: str,
        shape: tuple[int, int],
        seed: int = 0,
        *,
        loops: float | None = None,
        density: float | None = None,
        corridor: int = 1,
        unsolvable: bool = False,
    ) -> Maze:
        """Makes the maze that ``mazerace generate`` makes, of ``(rows, cols)`` cells.

        ``loops`` is the share of inner walls that ``braided`` or ``eller`` removes, and ``density``
        the share of cells that ``scattered`` walls up. ``corridor`` is the width of corridors and
        doors, in cells. ``unsolvable`` walls the exit in.
        """
        shares = ("loops", loops, ["braided", "eller"]), ("density", density, ["scattered"])
        for name, share, owners in shares:
            if share is not None and family not in owners:
                raise ValueError(f"{name} applies to {' and '.join(owners)} only, not to {family}")
        if np.shape(shape) != (2,):
            raise ValueError(f"shape must be (rows, cols), not {shape!r}")
        sides = [whole("a side", side) for side in shape]
        corridor = whole("corridor", corridor, 1)
        grid, (start, exit) = _native.generate(
            family, sides, whole("seed", seed), (loops, density), corridor, unsolvable
        )
        return cls.__new__(cls)._adopt(grid, [start], [exit])

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._grid.shape

    @property
    def starts(self) -> list[Cell]:
        """The starts of a loaded or generated maze; empty if it has none."""
        return self._listed("start")

    @property
    def exits(self) -> list[Cell]:
        """The exits of a loaded or generated maze; empty if it has none."""
        return self._listed("exit")

    @property
    def open(self) -> NDArray[np.bool_]:
        """A new array that is true at open cells. It is read-only: see ``set_open``."""
        return self._array(walls=False)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array that is true at walls. It is read-only: see ``set_open``."""
        return self._array(walls=True)

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A new array of a cost map's costs, with infinity at walls; None for any other maze.

        It is read-only: see ``set_cost``.
        """
        if not self._grid.has_costs:
            return None
        costs = _costs.array(self._grid)
        costs.flags.writeable = False
        return costs

    @property
    def zero(self) -> Zero | None:
        """What a cost of 0 means in this cost map, if that was said."""
        return self._grid.zero

    @property
    def frame(self) -> MapFrame | None:
        """Where the cells lie in metres, if this is a ROS map with a resolution and an origin."""
        return self._frame

    def is_open(self, cell: CellLike) -> bool:
        """Whether a cell is not a wall."""
        return self._grid.is_open(_arguments.cell(cell, self.shape))

    def set_open(self, cell: CellLike, open: bool) -> None:
        """Opens or walls up a cell. It raises RuntimeError while a search of the maze runs."""
        place = _arguments.cell(cell, self.shape)
        self._change(lambda grid: grid.set_open(place, bool(open)))

    def cost(self, cell: CellLike) -> float:
        """A cell's cost, which is 1 unless this is a cost map; infinity for a wall."""
        return self._grid.cost(_arguments.cell(cell, self.shape))

    def set_cost(self, cell: CellLike, cost: float) -> None:
        """Gives a cell of a cost map a new cost, which opens it or walls it up.

        A cost of 0 needs a maze that was made with ``zero``.
        It raises RuntimeError while a search of the maze runs.
        """
        place = _arguments.cell(cell, self.shape)
        self._change(lambda grid: grid.set_cost(place, cost))

    def _change(self, change: Callable[[_native.Grid], None]) -> None:
        grid, process = self._grid, os.getpid()
        inherited = self._process != process
        try:
            change(grid)
        except RuntimeError:
            if not inherited:
                raise
            # A search that ran at the fork has no thread here, and will never let the grid go.
            copy = grid.copy()
            if self._grid is grid:
                self._grid, self._process = copy, process
            change(self._grid)

    def inflate(self, radius: float, *, world: bool = False) -> Maze:
        """A new maze, open where no wall's centre is within ``radius`` of the cell's own.

        The radius is inclusive, and in cells, or with ``world=True`` in a ROS map's metres. Beyond
        the edge is not wall. The costs, the ends and the frame are kept.
        """
        radius = checked_radius(radius)
        cells = _frame.required(self._frame).in_cells(radius) if world else radius
        return self._with_cells(self._grid.inflate(cells))

    def centred(self) -> Maze:
        """A new cost map, on which the cheapest route keeps to the middle of corridors.

        A cell's cost, or 1, is divided by the square of its distance from the nearest wall.
        """
        return self._with_cells(self._grid.centred())

    def solve(
        self,
        start: Ends | None = None,
        exit: Ends | None = None,
        algorithm: str = "auto",
        threads: int | None = None,
        timeout: float | None = None,
        *,
        cancel: Event | None = None,
        stats: bool = False,
        simulate: int | None = None,
        schedule_seed: int | None = None,
        tune: Tuning | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        nearest: bool = False,
        radius: float | None = None,
        centred: bool = False,
        world: bool = False,
    ) -> Result:
        """Looks for a path from any start to any exit; by default they are the maze's own.

        ``algorithm`` is one of ``ALGORITHMS``, ``threads`` defaults to one a core, and ``timeout``
        is in seconds. Setting ``cancel`` stops the search. ``stats`` fills in ``Result.stats``;
        so does ``simulate``, which runs that many virtual workers on a seeded schedule. ``tune`` sets
        some of the ``KNOBS``, as in ``{"burst": 1}``.

        ``diagonal`` allows eight moves. ``corners`` then says how many of the two cells beside a
        diagonal may be walls: none (``"strict"``, the default), one (``"cut"``) or both
        (``"squeeze"``). A step costs its length times the cell that it enters, or with
        ``step_cost="mean"`` times the mean of its two cells. A path that would cost more than
        ``max_cost`` is not looked for.

        With ``nearest``, if no exit can be reached, the path leads to the cell in reach that is
        nearest to one as the crow flies, and the status is ``"fell_short"``. ``radius`` keeps to the
        cells that ``inflate`` leaves open, and ``centred`` to the middle of corridors; the cost is
        still this maze's. With ``world``, the ends are ``(x, y)`` in a ROS map's metres, as are the
        radius and ``max_cost``.
        """
        if simulate is None and schedule_seed is not None:
            raise ValueError("schedule_seed applies only with simulate")
        schedule = None if simulate is None else (simulate, schedule_seed or 0)
        rules = Rules.of(diagonal, corners, step_cost, max_cost, nearest, radius, centred)
        rules = rules.in_cells(_frame.required(self._frame)) if world else rules
        knobs = _arguments.knobs(tune)
        options = Options(algorithm, threads, timeout, cancel, bool(stats), schedule, rules, knobs)
        starts, exits = self._given("start", start, world), self._given("exit", exit, world)
        return self._search(starts, exits, options)

    def solve_many(
        self,
        starts: Ends,
        exits: Ends,
        algorithm: str = "auto",
        threads: int | None = None,
        timeout: float | None = None,
        *,
        cancel: Event | None = None,
        stats: bool = False,
        tune: Tuning | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        nearest: bool = False,
        radius: float | None = None,
        centred: bool = False,
        world: bool = False,
    ) -> list[Result]:
        """A result for each pair of a start and an exit, in order.

        The pairs are shared out among the threads, and ``timeout`` applies to each.
        """
        firsts, lasts = self._cells("start", starts, world), self._cells("exit", exits, world)
        if len(firsts) != len(lasts):
            raise ValueError(f"{len(firsts)} starts and {len(lasts)} exits do not make pairs")
        rules = Rules.of(diagonal, corners, step_cost, max_cost, nearest, radius, centred)
        rules = rules.in_cells(_frame.required(self._frame)) if world else rules
        knobs = _arguments.knobs(tune)
        options = Options(algorithm, threads, timeout, cancel, bool(stats), None, rules, knobs)
        outcomes = _native.solve_many(self._grid, firsts, lasts, options)
        return [
            Result(
                **outcome, frame=self._frame, _scene=Scene(self._grid, start, exit, self._source)
            )
            for outcome, start, exit in zip(outcomes, firsts[:, None], lasts[:, None], strict=True)
        ]

    def reach(
        self,
        start: CellsLike | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
        stats: bool = False,
        tune: Tuning | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        mask: bool = False,
    ) -> Result:
        """Floods all that the starts reach. ``Result.visited`` is the size of that region.

        With ``mask``, a whole flood has ``Result.mask``, an array that is true in the region.
        Costs play no part. For the cells within some cost, use ``distances`` with ``max_cost``.
        """
        rules = Rules.of(diagonal, corners)
        knobs = _arguments.knobs(tune)
        options = Options("auto", threads, timeout, cancel, bool(stats), None, rules, knobs)
        return self._search(self._given("start", start), no_cells(), options, bool(mask))

    @overload
    def distances(
        self,
        start: CellsLike | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        labels: Literal[False] = False,
    ) -> NDArray[Any]: ...
    @overload
    def distances(
        self,
        start: CellsLike | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        labels: Literal[True],
    ) -> tuple[NDArray[Any], NDArray[np.int32]]: ...
    def distances(
        self,
        start: CellsLike | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
        labels: bool = False,
    ) -> NDArray[Any] | tuple[NDArray[Any], NDArray[np.int32]]:
        """The least cost from a start to each cell; -1 for walls and where none reaches.

        The array is int32 or int64 where every total is whole, and otherwise float64. With four
        moves and no costs it counts steps, and is int32 up to 2**31 cells. Cells past ``max_cost``
        have -1. It raises ValueError if every start is a wall, and TimeoutError after ``timeout``
        seconds. The rules are those of ``solve``.

        With ``labels`` it also gives a second array: for each cell, the index of the first of the
        starts that are nearest to it, or -1.
        """
        starts = self._given("start", start)
        rules = Rules.of(diagonal, corners, step_cost, max_cost)
        options = Options(threads=threads, timeout=timeout, rules=rules)
        field, nearest = _native.distances(self._grid, starts, options, bool(labels))
        field = field.reshape(self.shape)
        return field if nearest is None else (field, nearest.reshape(self.shape))

    def distance_matrix(
        self,
        cells: CellsLike,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
        max_cost: float | None = None,
    ) -> NDArray[Any]:
        """An ``(n, n)`` array whose ``[i, j]`` is the least cost from ``cells[i]`` to ``cells[j]``.

        It has -1 where there is no way, or a cell is a wall. It is int64 where every total is whole,
        and otherwise float64. The keywords are those of ``distances``.
        """
        places = _arguments.cells("cell", cells, self.shape)
        rules = Rules.of(diagonal, corners, step_cost, max_cost)
        options = Options(threads=threads, timeout=timeout, rules=rules)
        matrix = _native.distance_matrix(self._grid, places, options)
        return matrix.reshape(len(places), len(places))

    def regions(
        self,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        diagonal: bool = False,
        corners: Corners | None = None,
    ) -> NDArray[np.int32]:
        """The connected region of each cell: 0 for a wall, and 1, 2, .. in the order of each region's
        first cell, row by row.

        ``diagonal=True, corners="squeeze"`` joins cells that touch only at a corner. It raises
        TimeoutError after ``timeout`` seconds.
        """
        options = Options(threads=threads, timeout=timeout, rules=Rules.of(diagonal, corners))
        return _native.regions(self._grid, options).reshape(self.shape)

    def inspect(self, *, threads: int | None = None, timeout: float | None = None) -> Facts:
        """Counts the regions, loops, dead ends and junctions, and measures a perfect maze's longest
        path. It raises TimeoutError after ``timeout`` seconds.
        """
        facts = _native.inspect(self._grid, Options(threads=threads, timeout=timeout))
        longest = facts.pop("longest")
        return Facts(**facts, longest=None if longest is None else Longest(*longest))

    def verify(
        self,
        moves: str,
        start: CellsLike | None = None,
        exit: CellsLike | None = None,
        *,
        diagonal: bool = False,
        corners: Corners | None = None,
        step_cost: StepCost = "enter",
    ) -> float:
        """The cost of some moves, written as in ``Result.moves``, under the rules of ``solve``.

        It raises ValueError, and names the step, unless they are legal, repeat no cell, and lead
        from a start to an exit.
        """
        starts, exits = self._given("start", start), self._given("exit", exit)
        movement = Rules.of(diagonal, corners, step_cost).movement
        path = _native.Path(starts[0].tolist(), moves, movement)
        return _native.verify(self._grid, path, (starts, exits))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .png, .pbm, .txt, .map or .npy maze file. The last two hold no ends.

        A cost map is written only as .npy.
        """
        extension = Path(path).suffix[1:]
        starts, exits = self._own("start"), self._own("exit")
        write_whole(path, _native.write(self._grid, starts, exits, extension))

    def draw(
        self, path: str | PathLike[str], *, fit: int | None = None, crop: Crop | None = None
    ) -> None:
        """Writes a picture of the maze and its ends, as ``Result.draw`` does."""
        self._scene().save(None, path, Frame.of(path, fit, crop))

    def __repr__(self) -> str:
        return (
            f"<mazerace.Maze of shape {self.shape}{' with costs' if self._grid.has_costs else ''}>"
        )

    def _repr_png_(self) -> bytes:
        return self._scene().preview(None)

    def __getstate__(self) -> dict[str, Any]:
        ends = {
            role: why if isinstance(why, str) else self._listed(role)
            for role, why in self._ends.items()
        }
        layers = range(self._grid.count_layers())
        own, *others = (np.packbits(self._array(walls=False, layer=layer)) for layer in layers)
        state = {"shape": self.shape, "open": own, "layers": others, "frame": self._frame, **ends}
        if self._grid.has_costs:
            return {**state, "costs": _costs.packed(self._grid), "zero": self.zero}
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        rows, cols = state["shape"]
        packed = [state["open"], *state.get("layers", [])]
        _native.afford(rows * cols * len(packed))
        layers = [np.unpackbits(layer, count=rows * cols) for layer in packed]
        if "costs" in state:
            grid = _costs.unpacked(state["costs"], layers[0], state["zero"])
        else:
            grid = _native.Grid((rows, cols), layers, True)
        self._frame = state.get("frame")
        self._adopt(grid, state["start"], state["exit"])

    def _array(self, walls: bool, layer: int = 0) -> NDArray[np.bool_]:
        array = _mask.of_grid(self._grid, layer)
        array ^= walls
        array.flags.writeable = False
        return array

    def _with_cells(self, grid: _native.Grid) -> Maze:
        maze = Maze.__new__(Maze)
        maze._source, maze._frame = self._source, self._frame
        return maze._adopt(grid, self._ends["start"], self._ends["exit"])

    def _cells(self, role: str, given: Any, world: bool) -> Cells:
        cells = _frame.required(self._frame).cell(given) if world else given
        return _arguments.cells(role, cells, self.shape)

    def _scene(self) -> Scene:
        return Scene(self._grid, self._own("start"), self._own("exit"), self._source)

    def _own(self, role: str) -> Cells:
        ends = self._ends[role]
        return no_cells() if isinstance(ends, str) else ends

    def _listed(self, role: str) -> list[Cell]:
        return [(row, col) for row, col in self._own(role).tolist()]

    def _given(self, role: str, given: Ends | None, world: bool = False) -> Cells:
        """The ends that the caller gives, or else the maze's own."""
        ends = self._ends[role] if given is None else self._cells(role, given, world)
        if isinstance(ends, str):
            raise ValueError(ends)  # noqa: TRY004
        if len(ends) == 0:
            raise ValueError(f"the list of {role}s is empty")
        return ends

    def _search(self, starts: Cells, exits: Cells, options: Options, mask: bool = False) -> Result:
        outcome = _native.solve(self._grid, starts, exits, options, mask)
        if outcome["mask"] is not None:
            outcome["mask"] = _mask.of_grid(outcome["mask"])
        # A picture would show as reached what a radius closes.
        shows_region = outcome["status"] in ("done", "no_path") and not options.rules.radius
        region = options.rules if shows_region else None
        scene = Scene(self._grid, starts, exits, self._source, region)
        return Result(**outcome, frame=self._frame, _scene=scene)
