//! The mazes on which a clever search could fall behind a plain one.

use mazerace::generate::Family;
use mazerace::{Algorithm, Grid, Point};

use crate::flat::Flat;
use crate::measure::{Maze, figure, heading, row};
use crate::{Options, Result};

/// Makes a case's maze from an odd side.
type Make = fn(u64) -> Result<Maze>;

const CROWDED: &str = "32-threads";
const STRIP: u64 = 10_000_000;

pub const CASES: [(&str, Make); 26] = [
    ("near-exit", near_exit),
    ("serpentine-horizontal", serpentine),
    ("serpentine-vertical", |side| transposed(&serpentine(side)?)),
    ("serpentine-2", |side| wide_serpentine(side, 2)),
    ("serpentine-8", |side| wide_serpentine(side, 8)),
    ("serpentine-32", |side| wide_serpentine(side, 32)),
    ("serpentine-vertical-8", |side| transposed(&wide_serpentine(side, 8)?)),
    ("serpentine-vertical-32", |side| transposed(&wide_serpentine(side, 32)?)),
    ("serpentine-diagonal", |side| diagonal_serpentine(side, 4)),
    ("serpentine-diagonal-16", |side| diagonal_serpentine(side, 16)),
    ("spiral", spiral),
    ("spiral-4", |side| thick_spiral(side, 4)),
    ("spiral-16", |side| thick_spiral(side, 16)),
    ("trap", trap),
    ("perfect-one-loop", perfect_with_loop),
    ("serpentine-one-loop", |side| flipped(&serpentine(side)?, &[Point::new(side / 2, side - 3)])),
    ("enclosed-exit", |side| enclosed(&Maze::generate(Family::Open, side)?)),
    ("41x41", |_| Maze::generate(Family::Backtracker, 41)),
    ("strip-horizontal", |_| strip(STRIP, 3)),
    ("strip-vertical", |_| strip(3, STRIP)),
    ("strip-baffles", |_| baffles()),
    ("strip-baffles-across", |_| transposed(&baffles()?)),
    ("strip-hairpin", |_| hairpin()),
    ("strip-hairpin-across", |_| transposed(&hairpin()?)),
    ("strip-enclosed-exit", |_| enclosed(&baffles()?)),
    (CROWDED, |side| Maze::generate(Family::Braided, side)),
];

pub fn run(options: &Options) -> Result {
    let (side, repeats) = (options.side(), options.repeats);
    heading(
        &format!("Hard cases at {side}²: ms"),
        &["case", "steps", "flat BFS", "auto, 1 thread", "auto, 2", "most behind", "auto ran"],
    );
    for (name, make) in CASES {
        if options.case.as_ref().is_some_and(|case| case != name) {
            continue;
        }
        let maze = make(side)?;
        let base = Flat::new(&maze.grid).solve(maze.start, maze.exit, repeats);
        let many = if name == CROWDED { 32 } else { 2 };
        let runs = [1, many].map(|threads| maze.solve(Algorithm::Auto, threads, repeats));
        let [alone, shared] = runs.map(|(run, _)| run.agreeing(base, "auto"));
        let behind = alone.max(shared) - base.ms;
        let mut ran = runs.map(|(_, algorithm)| algorithm.name()).to_vec();
        ran.dedup();
        row([
            name.to_string(),
            base.steps.map_or("no path".into(), |steps| steps.to_string()),
            figure(base.ms),
            figure(alone),
            figure(shared) + if name == CROWDED { " (32 threads)" } else { "" },
            if behind > 0.0 { figure(behind) } else { "ahead".into() },
            ran.join(", "),
        ]);
    }
    Ok(())
}

/// A square with an outer wall, whose inner cells are open where `is_open(x, y)`.
fn walled(
    side: u64,
    start: Point,
    exit: Point,
    is_open: impl Fn(u64, u64) -> bool,
) -> Result<Maze> {
    let inner = |at| (1..side - 1).contains(&at);
    let grid =
        Grid::from_open_fn(side, side, |Point { x, y }| inner(x) && inner(y) && is_open(x, y))?;
    Ok(Maze { grid, start, exit })
}

/// The maze with these cells changed, from wall to open or from open to wall.
fn flipped(maze: &Maze, cells: &[Point]) -> Result<Maze> {
    let mut grid = maze.grid.clone();
    for &cell in cells {
        grid.set_open(cell, !grid.is_open(cell))?;
    }
    Ok(Maze { grid, ..*maze })
}

fn transposed(maze: &Maze) -> Result<Maze> {
    let across = |cell: Point| Point::new(cell.y, cell.x);
    let (width, height) = (maze.grid.height(), maze.grid.width());
    let grid = Grid::from_open_fn(width, height, |cell| maze.grid.is_open(across(cell)))?;
    Ok(Maze { grid, start: across(maze.start), exit: across(maze.exit) })
}

/// A square maze with each cell made so many wide and high.
fn magnified(maze: &Maze, times: u64) -> Result<Maze> {
    let side = maze.grid.width() * times;
    let is_open = |Point { x, y }| maze.grid.is_open(Point::new(x / times, y / times));
    let [start, exit] = [maze.start, maze.exit].map(|end| Point::new(end.x * times, end.y * times));
    Ok(Maze { grid: Grid::from_open_fn(side, side, is_open)?, start, exit })
}

/// A door between two rooms of one row, near the middle, that is open or is shut.
fn middle_door(grid: &Grid, open: bool) -> Result<Point> {
    let side = grid.width();
    let doors = (((side / 2) & !1)..side - 1).step_by(2);
    let rows = (((side / 2) | 1)..side).step_by(2);
    let mut doors = rows.flat_map(|y| doors.clone().map(move |x| Point::new(x, y)));
    Ok(doors.find(|&door| grid.is_open(door) == open).ok_or("the maze has no such door")?)
}

fn near_exit(side: u64) -> Result<Maze> {
    let grid = Maze::generate(Family::Eller, side)?.grid;
    let Point { x, y } = middle_door(&grid, true)?;
    Ok(Maze { grid, start: Point::new(x - 1, y), exit: Point::new(x + 1, y) })
}

fn serpentine(side: u64) -> Result<Maze> {
    let turn = |y: u64| if y % 4 == 2 { side - 2 } else { 1 };
    let exit = Point::new(turn(side - 1), side - 2);
    walled(side, Point::new(1, 1), exit, |x, y| y % 2 == 1 || x == turn(y))
}

pub fn wide_serpentine(side: u64, width: u64) -> Result<Maze> {
    let pitch = width + 1;
    let exit = Point::new(side / 2, (side - 3) / pitch * pitch + 1);
    walled(side, Point::new(1, 1), exit, |x, y| {
        let from_turn = if (y / pitch) % 2 == 1 { side - 1 - x } else { x };
        y % pitch != 0 || from_turn <= width
    })
}

/// Walls that run up to the right, `pitch` cells apart, with gaps at their two ends in turn.
fn diagonal_serpentine(side: u64, pitch: u64) -> Result<Maze> {
    walled(side, Point::new(1, 1), Point::new(side - 2, side - 2), |x, y| {
        let (wall, is_end) = ((x + y) / pitch, |low: u64, high: u64| low == 1 || high == side - 2);
        (x + y) % pitch != 0 || if wall % 2 == 0 { is_end(x, y) } else { is_end(y, x) }
    })
}

/// Rings of corridor, each cut by its top left corner and joined there to the next.
fn spiral(side: u64) -> Result<Maze> {
    let last = (side / 2 - 1) | 1;
    walled(side, Point::new(1, 1), Point::new(last, last), |x, y| {
        let ring = x.min(y).min(side - 1 - x.max(y));
        (ring % 2 == 1) != (x == ring && y == x + 1)
    })
}

pub fn thick_spiral(side: u64, width: u64) -> Result<Maze> {
    magnified(&spiral((side / width) | 1)?, width)
}

/// Open ground, with the start deep in a corner of wall that points at the exit.
fn trap(side: u64) -> Result<Maze> {
    let (start, exit) = (Point::new(side / 2, side / 2), Point::new(side - 2, side - 2));
    walled(side, start, exit, |x, y| x.max(y) != side * 3 / 4 || x.min(y) < side / 16)
}

fn perfect_with_loop(side: u64) -> Result<Maze> {
    let maze = Maze::generate(Family::Backtracker, side)?;
    flipped(&maze, &[middle_door(&maze.grid, false)?])
}

/// The maze with a wall round its exit, which is in the bottom right corner.
fn enclosed(maze: &Maze) -> Result<Maze> {
    let Point { x, y } = maze.exit;
    flipped(maze, &[Point::new(x - 1, y), Point::new(x, y - 1)])
}

/// A strip with two walls across it, whose gaps are on opposite sides.
fn baffles() -> Result<Maze> {
    const LENGTH: u64 = 500_000;
    let is_open = |Point { x, y }| (y != LENGTH / 3 || x == 32) && (y != 2 * LENGTH / 3 || x == 0);
    let grid = Grid::from_open_fn(33, LENGTH, is_open)?;
    Ok(Maze { grid, start: Point::new(0, 0), exit: Point::new(32, LENGTH - 1) })
}

/// A strip with a wall along its middle, and an end on each side of that.
fn hairpin() -> Result<Maze> {
    const LENGTH: u64 = 200_000;
    let grid = Grid::from_open_fn(33, LENGTH, |Point { x, y }| x != 16 || y == LENGTH - 1)?;
    Ok(Maze { grid, start: Point::new(0, 0), exit: Point::new(32, 0) })
}

fn strip(width: u64, height: u64) -> Result<Maze> {
    let grid = Grid::from_open_fn(width, height, |_| true)?;
    Ok(Maze { grid, start: Point::new(0, 0), exit: Point::new(width - 1, height - 1) })
}
