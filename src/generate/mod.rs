//! Solvable mazes of any size, from a seed.
//!
//! Every maze has an outer wall, its start at `1,1` and its exit in the opposite corner. All
//! families but `scattered` and `open` keep their walls to even rows and columns, so an even width
//! or height makes their east or south wall two cells thick. Those can also have
//! [wide corridors](Generator::corridor).
//!
//! ```
//! use mazerace::generate::{Family, Generator};
//! use mazerace::{Query, Solver};
//! let maze = Generator::new(Family::Braided, 101, 51).seed(7).loops(0.05);
//! let outcome = Solver::new().solve(&maze.grid()?, &Query::new(maze.start(), maze.exit()))?;
//! assert!(outcome.is_shortest());
//! # Ok::<(), mazerace::Error>(())
//! ```

mod backtracker;
mod braided;
mod corridor;
mod division;
mod eller;
mod family;
mod kruskal;
mod lattice;
mod limits;
mod meter;
mod open;
mod prim;
mod random;
mod rooms;
mod scattered;
mod walk;
mod wilson;
#[cfg(feature = "formats")]
mod write;

pub use family::Family;

use crate::base::progress::Reporter;
use crate::{CancelToken, Error, Grid, Point, Progress};
use corridor::Side;
use lattice::{Doors, Lattice};
use limits::Destination;
use meter::Meter;
use random::{Chance, Random};

/// Draws row `y` on a row of walls, in the form of [`Grid::from_rows`]. It must be asked for every
/// row, from the top down.
type Rows = Box<dyn FnMut(u64, &mut [u64])>;

/// What a family makes. Rows can go to a file with no grid in between.
enum Cells {
    Rows(Rows),
    Grid(Grid),
}

/// The recipe for one maze. The same recipe gives the same maze on every platform and in every
/// version. The [module](self) has an example.
#[derive(Debug, Clone)]
#[must_use]
pub struct Generator {
    family: Family,
    width: u64,
    height: u64,
    seed: u64,
    loops: Option<f64>,
    density: f64,
    corridor: u64,
    unsolvable: bool,
    memory_budget: u64,
    progress: Reporter,
}

impl Generator {
    /// A maze of this size in cells, walls included. Each side must be at least 3.
    pub fn new(family: Family, width: u64, height: u64) -> Self {
        Self {
            family,
            width,
            height,
            seed: 0,
            loops: None,
            density: 0.3,
            corridor: 1,
            unsolvable: false,
            memory_budget: u64::MAX,
            progress: Reporter::default(),
        }
    }

    /// Picks one maze of the family. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The share of inner walls to remove, from 0 to 1. The default is 0.1 for [`Family::Braided`]
    /// and 0 for [`Family::Eller`]. The other families ignore it.
    pub fn loops(mut self, loops: f64) -> Self {
        self.loops = Some(loops);
        self
    }

    /// The share of cells that [`Family::Scattered`] walls up, from 0 to 1. The default is 0.3.
    pub fn density(mut self, density: f64) -> Self {
        self.density = density;
        self
    }

    /// Makes corridors and doors this many cells wide, between walls one cell thick. The default is
    /// 1, and [`Family::Scattered`] and [`Family::Open`] take no other. The maze keeps its size: the
    /// last column and the last row of corridors take the slack.
    ///
    /// ```
    /// use mazerace::generate::{Family, Generator};
    /// let maze = Generator::new(Family::Eller, 100, 60).corridor(4);
    /// assert_eq!(maze.exit(), mazerace::Point::new(98, 58));
    /// assert!(maze.grid()?.is_open(mazerace::Point::new(4, 4)));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn corridor(mut self, width: u64) -> Self {
        self.corridor = width;
        self
    }

    /// Walls the exit in, and opens a way round it so that nothing else is cut off.
    /// The exit must be at least two steps from the start, and in wide corridors a wall apart.
    pub fn unsolvable(mut self, unsolvable: bool) -> Self {
        self.unsolvable = unsolvable;
        self
    }

    /// Refuses, before any work, a maze that is estimated to need more than this many bytes. The
    /// error gives the estimate, and the families that fit. By default there is no limit.
    ///
    /// ```
    /// use mazerace::generate::{Family, Generator};
    /// let maze = Generator::new(Family::Kruskal, 20_001, 20_001).memory_budget(100 << 20);
    /// assert!(maze.grid().unwrap_err().to_string().contains("eller"));
    /// ```
    pub fn memory_budget(mut self, bytes: u64) -> Self {
        self.memory_budget = bytes;
        self
    }

    /// Calls `callback` now and then, and at the end. The total is the maze's cells, and `done` is
    /// as large a share of them as has been done of the work.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = self.progress.calling(callback);
        self
    }

    /// Fails with [`Error::Cancelled`] soon after the token is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.progress = self.progress.obeying(token);
        self
    }

    /// The open cell in the top left corner.
    pub fn start(&self) -> Point {
        Point::new(1, 1)
    }

    /// The open cell in the bottom right corner. There is a path to it from the start, unless the
    /// maze is [`unsolvable`](Self::unsolvable).
    pub fn exit(&self) -> Point {
        match self.corridor {
            1 => self.planned_exit(),
            _ => Point::new(self.width.max(3) - 2, self.height.max(3) - 2),
        }
    }

    fn sides(&self) -> [Side; 2] {
        [self.width, self.height].map(|cells| Side::new(cells, self.corridor))
    }

    /// The size of the maze that the family makes, before its corridors are widened.
    fn plan(&self) -> [u64; 2] {
        match self.corridor {
            1 => [self.width, self.height],
            _ => self.sides().map(Side::planned),
        }
    }

    fn lattice(&self) -> Lattice {
        let [width, height] = self.plan();
        Lattice::new(width, height)
    }

    fn planned_exit(&self) -> Point {
        let last = |side: u64| match self.family {
            Family::Scattered | Family::Open => side.max(3) - 2,
            _ => (side.max(3) - 3) | 1,
        };
        let [width, height] = self.plan();
        Point::new(last(width), last(height))
    }

    /// Makes the maze. It fails if the size or a share is out of range, or memory is short.
    pub fn grid(&self) -> Result<Grid, Error> {
        let (cells, mut meter) = self.cells(Destination::Grid)?;
        let grid = match cells {
            Cells::Grid(grid) => grid,
            Cells::Rows(mut rows) => Grid::from_rows(self.width, self.height, |y, row| {
                rows(y, row);
                meter.advance(self.width)?;
                Ok::<_, Error>(())
            })?,
        };
        meter.finish();
        Ok(grid)
    }

    /// Fails as [`grid`](Self::grid) would, without making the maze.
    #[cfg(feature = "study")]
    pub(crate) fn check_for_grid(&self) -> Result<(), Error> {
        Chance::new("loops", self.loops.unwrap_or(0.1))?;
        self.check(Destination::Grid)
    }

    /// Does all that comes before the first row. The meter is left to count the cells of the rows.
    fn cells(&self, destination: Destination) -> Result<(Cells, Meter), Error> {
        let loops = Chance::new("loops", self.loops.unwrap_or(0.1))?;
        let density = Chance::new("density", self.density)?;
        self.check(destination)?;
        self.progress.proceed()?;
        let (width, height) = (self.width, self.height);
        let (lattice, mut random) = (self.lattice(), Random::new(self.seed));
        let mut meter = Meter::new(self.progress.clone(), width * height);
        let mut carved = |carve: fn(Lattice, &mut Random, &mut Meter) -> Result<Doors, Error>| {
            carve(lattice, &mut random, &mut meter)?.into_rows(lattice).map(Cells::Rows)
        };
        let cells = match self.family {
            Family::Backtracker => carved(backtracker::carve)?,
            Family::Kruskal => carved(kruskal::carve)?,
            Family::Prim => carved(prim::carve)?,
            Family::Wilson => carved(wilson::carve)?,
            Family::Division => carved(division::carve)?,
            Family::Eller => {
                let loops = self.loops.is_some().then_some(loops);
                Cells::Rows(eller::generate(lattice, loops, random)?)
            }
            Family::Braided => Cells::Rows(braided::generate(lattice, loops, random, &mut meter)?),
            Family::Scattered => {
                Cells::Grid(scattered::generate(width, height, density, random, &mut meter)?)
            }
            Family::Rooms => Cells::Rows(rooms::generate(lattice, random)?),
            Family::Open => Cells::Rows(open::generate(width, height)),
        };
        let cells = match cells {
            Cells::Grid(mut grid) => {
                self.seal().into_iter().for_each(|(cell, open)| grid.set(cell, open));
                Cells::Grid(grid)
            }
            Cells::Rows(rows) if self.corridor == 1 => Cells::Rows(edited(rows, self.seal())),
            Cells::Rows(plan) => {
                let [across, down] = self.sides();
                Cells::Rows(corridor::widen(edited(plan, self.seal()), across, down)?)
            }
        };
        meter.begin(width * height, 100);
        Ok((cells, meter))
    }

    /// The cells of the plan that make it unsolvable, if it is to be, and whether each becomes open.
    fn seal(&self) -> Vec<(Point, bool)> {
        if !self.unsolvable {
            return Vec::new();
        }
        let Point { x, y } = self.planned_exit();
        let mut edits = vec![(Point::new(x - 1, y), false), (Point::new(x, y - 1), false)];
        // A passage may run through the exit, and the seal would cut off all that lies beyond.
        let way_round: &[(u64, u64)] = match self.family {
            _ if x == 1 || y == 1 => &[],
            Family::Scattered | Family::Open => &[(2, 0), (2, 1), (1, 1), (1, 2), (0, 2)],
            _ => &[(2, 1), (1, 2)],
        };
        let inside = way_round.iter().filter(|&&(left, up)| left < x && up < y);
        edits.extend(inside.map(|&(left, up)| (Point::new(x - left, y - up), true)));
        edits
    }
}

/// The rows, with each of these cells made open or wall.
fn edited(mut rows: Rows, edits: Vec<(Point, bool)>) -> Rows {
    Box::new(move |y, row| {
        rows(y, row);
        for &(cell, open) in edits.iter().filter(|(cell, _)| cell.y == y) {
            let (word, bit) = (&mut row[(cell.x / 64) as usize], 1 << (cell.x % 64));
            *word = if open { *word | bit } else { *word & !bit };
        }
    })
}
