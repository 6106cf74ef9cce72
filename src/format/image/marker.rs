//! The shapes that one colour draws: markers, words and routes.

use std::collections::HashSet;
use std::iter::successors;
use std::ops::Range;

use super::plane::{Run, around, hull, length};
use crate::format::outer_wall::{Bounds, corridor_width};
use crate::format::polarity::Inverted;
use crate::{Direction, Grid, Point};

/// No word is legible in fewer rows, and no smaller marker has an outline.
const LEAST_SIDE: u64 = 5;
/// A larger shape is not searched for an outline.
const MOST_OUTLINED: u64 = 1 << 18;

/// Pixels of one colour that lie together, as the letters of a word do.
pub(super) struct Shape {
    pub(super) runs: Vec<Run>,
    columns: Range<u64>,
    rows: Range<u64>,
    pub(super) area: u64,
}

/// Groups runs, given from the top down, as one would split a page into lines and words.
pub(super) fn shapes(runs: Vec<Run>) -> Vec<Shape> {
    let mut lines: Vec<Shape> = Vec::new();
    for line in grouped(runs, |line, run| run.y <= line.rows.end) {
        match lines.last_mut() {
            Some(dots) if dots.are_dots_of(&line) => {
                line.runs.into_iter().for_each(|run| dots.add(run));
            }
            _ => lines.push(line),
        }
    }
    let words = lines.into_iter().flat_map(|Shape { mut runs, rows, .. }| {
        runs.sort_by_key(|run| run.columns.start);
        grouped(runs, |word, run| run.columns.start <= word.columns.end + length(&rows) / 2)
    });
    words.collect()
}

fn grouped(runs: Vec<Run>, joins: impl Fn(&Shape, &Run) -> bool) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    for run in runs {
        match shapes.last_mut() {
            Some(shape) if joins(shape, &run) => shape.add(run),
            _ => {
                let (columns, rows) = (run.columns.clone(), run.y..run.y + 1);
                shapes.push(Shape { area: length(&columns), columns, rows, runs: vec![run] });
            }
        }
    }
    shapes
}

impl Shape {
    fn add(&mut self, run: Run) {
        self.columns = hull(self.columns.clone(), run.columns.clone());
        self.rows = hull(self.rows.clone(), run.y..run.y + 1);
        self.area += length(&run.columns);
        self.runs.push(run);
    }

    fn size(&self) -> [u64; 2] {
        [length(&self.columns), length(&self.rows)]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.runs.iter().flat_map(Run::cells)
    }

    pub(super) fn contains(&self, cell: Point) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }

    /// Whether this sits on a line of text as the dot on an i does.
    fn are_dots_of(&self, line: &Self) -> bool {
        let height = length(&line.rows);
        3 * length(&self.rows) <= height && 2 * (line.rows.start - self.rows.end) <= height
    }

    /// Whether it is wide, and its rows cross more thin strokes than those of a ring or an arrow.
    pub(super) fn is_word(&self) -> bool {
        let [width, height] = self.size();
        let strokes = self.runs.len() as u64;
        let thin = 2 * self.area <= strokes * height;
        height >= LEAST_SIDE && width > height && thin && strokes > 2 * height
    }

    /// Whether it winds across a third of a drawing of this size.
    pub(super) fn is_route(&self, drawing: [u64; 2]) -> bool {
        let [width, height] = self.size();
        let long = 3 * width > drawing[0] || 3 * height > drawing[1];
        // A triangle fills half of its box, and no row crosses it twice.
        let fifths = if self.runs.len() as u64 > height { 4 } else { 2 };
        let winds = 5 * self.area < fifths * width * height;
        long && winds && self.area >= width.max(height).max(2 * LEAST_SIDE)
    }

    /// Opens the outline that shuts this marker in, if it has one. Fails if that cannot be told
    /// from the walls that it touches. `is_mark` tells the cells of every marker, and `ruled` that
    /// the image has grid lines.
    pub(super) fn open_outline(
        &self,
        grid: &mut Grid,
        is_mark: impl Fn(Point) -> bool,
        ruled: bool,
    ) -> Result<(), Point> {
        let [width, height] = self.size();
        let side = width.max(height);
        if side < LEAST_SIDE || self.area > MOST_OUTLINED {
            return Ok(());
        }
        let near = |at: u64, range: &Range<u64>| {
            at + side / 2 + 2 >= range.start && at < range.end + side / 2 + 2
        };
        let is_near = |cell: Point| near(cell.x, &self.columns) && near(cell.y, &self.rows);

        // A marker with space round it is free, or else in a room that really is sealed.
        let step = |from: Point, to: Point| grid.is_open(to) && (from.x == to.x || from.y == to.y);
        let Some(inside) = flood(self.cells(), step, |_, count| count <= 2 * self.area) else {
            return Ok(());
        };
        let is_wall = |_, to| grid.contains(to) && !grid.is_open(to);
        let outline = flood(inside.iter().copied(), is_wall, |cell, _| is_near(cell));
        let is_own = |cell| !is_mark(cell) || inside.contains(&cell);
        if let Some(outline) = outline.filter(|all| all.iter().flat_map(|&c| around(c)).all(is_own))
        {
            outline.into_iter().for_each(|cell| grid.set(cell, true));
            return Ok(());
        }
        let is_square = 8 * self.area >= 7 * width * height;
        let room = Bounds::round(inside).filter(|_| is_square);
        match room.is_some_and(|room| ruled || is_room_of_maze(grid, room)) {
            true => Ok(()),
            false => Err(Point::new(self.runs[0].columns.start, self.runs[0].y)),
        }
    }
}

/// Whether the walls round a sealed room are the maze's own, and no outline: the room is as wide as a
/// corridor and they are as thick as the others, or they are too thick to be lines.
fn is_room_of_maze(grid: &Grid, room: Bounds) -> bool {
    let side = room.width().min(room.height());
    let thickness = |way: Direction| {
        let ray = successors(Some(room.middle()), |cell| Some(cell.step(way)));
        let mut beyond = ray.skip_while(|&cell| room.contains(cell)).take(side as usize);
        beyond.position(|cell| grid.is_open(cell)).map_or(side, |cells| cells as u64)
    };
    let thinnest = Direction::ALL.map(thickness).into_iter().fold(side, u64::min);
    let whole = Bounds::of_grid(grid);
    let [corridor, wall] =
        [corridor_width(grid, whole).0, corridor_width(&Inverted(grid), whole).0];
    thinnest == side || side.abs_diff(corridor) <= 1 && 3 * thinnest >= 2 * wall
}

/// The seeds and all that they reach by `step`, unless a cell or the count so far is not `allowed`.
fn flood(
    seeds: impl Iterator<Item = Point>,
    step: impl Fn(Point, Point) -> bool,
    allowed: impl Fn(Point, u64) -> bool,
) -> Option<HashSet<Point>> {
    let mut pending: Vec<Point> = seeds.collect();
    let mut reached: HashSet<Point> = pending.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        if !allowed(cell, reached.len() as u64) {
            return None;
        }
        pending.extend(around(cell).filter(|&next| step(cell, next) && reached.insert(next)));
    }
    Some(reached)
}
