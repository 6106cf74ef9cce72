//! Facts about a whole maze: its regions, and its shape.

use std::fmt;
use std::time::Instant;

use super::budget::Needs;
use super::{Algorithm, Query, Solver};
use crate::base::pages::Pages;
use crate::engine::observe::Unobserved;
use crate::engine::planes::Scratch;
use crate::engine::{Context, Halt, Problem};
use crate::grid::census::Census;
use crate::grid::distances::Wave;
use crate::grid::region;
use crate::search::{regions, tree};
use crate::simd::RowKernel;
use crate::simd::rows::Rows;
use crate::{Error, Extent, Grid, Movement, Point, Status};

/// Which region each cell is in. [`Solver::regions`] has an example.
#[derive(Clone, PartialEq, Eq)]
pub struct Regions {
    width: u64,
    height: u64,
    count: u64,
    labels: Vec<i32>,
}

impl Regions {
    /// The number of columns.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// The number of regions.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// For each cell, row after row: 0 for a wall, or the number of its region. They count from 1, in
    /// the order of each region's first cell.
    pub fn labels(&self) -> &[i32] {
        &self.labels
    }

    /// Takes the labels, without a copy.
    pub fn into_labels(self) -> Vec<i32> {
        self.labels
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions({} in {}x{})", self.count, self.width, self.height)
    }
}

/// A maze's shape, under four moves and without costs. [`Solver::inspect`] has an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
    /// The open cells.
    pub open: u64,
    /// The connected regions.
    pub regions: u64,
    /// The independent loops. A loop encloses wall, so a wide corridor has none.
    pub loops: u64,
    /// The open cells with one open neighbour.
    pub dead_ends: u64,
    /// The open cells with three or four. In a wide corridor that is nearly every cell.
    pub junctions: u64,
    /// Whether every corridor is one cell wide.
    pub is_thin: bool,
    /// In a perfect maze, two cells that are farthest apart, and the steps between them. It is exact if
    /// the maze is [thin](Self::is_thin). Otherwise two other cells may be a little further apart.
    pub longest: Option<Extent>,
}

impl Facts {
    /// Whether there is one region, and no loop.
    pub fn is_perfect(&self) -> bool {
        self.regions == 1 && self.loops == 0
    }
}

impl Solver {
    /// Labels the connected regions, on all the workers. The query's movement and limits apply, and the
    /// rest of it is ignored. The inner error says why it was stopped.
    ///
    /// ```
    /// use mazerace::{Grid, Query, Solver};
    /// let grid = Grid::from_walls(3, 2, &[0, 1, 0,
    ///                                     1, 0, 0])?;
    /// let regions = Solver::new().regions(&grid, &Query::default())?.expect("nothing stops it");
    /// assert_eq!(regions.labels(), [1, 0, 2,
    ///                               0, 2, 2]);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn regions(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Result<Result<Regions, Status>, Error> {
        let problem = query.problem(grid, [&[], &[]], query.limits(Instant::now(), None))?;
        let (width, height) = (grid.width(), grid.height());
        // A label for each cell, and at worst two numbers for every second one.
        self.afford(grid.bytes().saturating_add((width + 1) * height * 8))?;
        if self.budget.is_some() {
            self.release_memory();
        }
        let labelled = regions::label(&problem, &mut self.crew, &self.tuning);
        Halt::sort(labelled.map(|(labels, count)| Regions { width, height, count, labels }))
    }

    /// Counts a maze's regions, loops, dead ends and junctions, and measures a perfect one's longest
    /// path. Only the query's limits apply. The inner error says why it was stopped.
    ///
    /// ```
    /// use mazerace::{Grid, Query, Solver};
    /// let grid = Grid::from_walls(3, 3, &[0, 0, 0,
    ///                                     1, 0, 1,
    ///                                     0, 0, 1])?;
    /// let facts = Solver::new().inspect(&grid, &Query::default())?.expect("nothing stops it");
    /// assert!(facts.is_perfect());
    /// assert_eq!((facts.dead_ends, facts.junctions, facts.longest.unwrap().steps), (3, 1, 4));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn inspect(&mut self, grid: &Grid, query: &Query) -> Result<Result<Facts, Status>, Error> {
        let problem = query.problem(grid, [&[], &[]], query.limits(Instant::now(), None))?;
        self.afford(Needs::of(grid, Algorithm::Tree, Movement::new()).total())?;
        if self.budget.is_some() {
            self.release_memory();
        }
        Halt::sort(self.find_facts(&Problem { movement: Movement::new(), ..problem }))
    }

    fn find_facts(&mut self, problem: &Problem) -> Result<Facts, Halt> {
        let (grid, mut census) = (problem.grid, Census::default());
        for first in (0..grid.tiles().len()).step_by(TILES_BETWEEN_CHECKS) {
            problem.limits.check()?;
            self.tuning.isa.run_rows(Count { grid, first, census: &mut census });
        }
        let Census { open, links, squares, dead_ends, junctions } = census;
        let (is_thin, any) = (squares == 0, grid.nearest_open(Point::new(0, 0)));
        let mut longest = match any {
            Some(any) if is_thin && links + 1 == open => {
                self.longest_in_tree(problem, any, open)?
            }
            _ => None,
        };
        let regions = match longest {
            Some(_) => 1,
            None => regions::count(problem, &mut self.crew, &self.tuning)?,
        };
        // Euler's formula counts the faces of the graph of open cells. An open square is no loop.
        let loops = links + regions - open - squares;
        if let Some(any) = any.filter(|_| (regions, loops) == (1, 0) && !is_thin) {
            longest = Some(long_path(problem, any, open)?);
        }
        let (width, height) = (grid.width(), grid.height());
        Ok(Facts { width, height, open, regions, loops, dead_ends, junctions, is_thin, longest })
    }

    /// None unless the `open` cells are one tree. The farthest cell from any is an end of its longest path.
    fn longest_in_tree(
        &mut self,
        problem: &Problem,
        any: Point,
        open: u64,
    ) -> Result<Option<Extent>, Halt> {
        let layout = problem.grid.layout();
        let (mut scratch, mut observer) = (Scratch::new(layout)?, Unobserved);
        let planes = scratch.share(layout);
        let context =
            &mut Context::new(&mut self.crew, &mut observer, self.tuning, planes, self.allowance);
        context.expect_area();
        let Some((start, _)) = tree::farthest(problem, context, any, open)? else {
            return Ok(None);
        };
        context.start_again(problem)?;
        Ok(tree::farthest(problem, context, start, open)?.map(|(end, steps)| Extent {
            start,
            end,
            steps,
        }))
    }
}

/// With more open cells, the first end of a long path is judged by tiles, which is ten times quicker.
const BY_CELLS_UP_TO: u64 = 1 << 26;

/// Among wide corridors: from a cell that is far from `any`, to the cell that is farthest from that.
fn long_path(problem: &Problem, any: Point, open: u64) -> Result<Extent, Halt> {
    let Problem { grid, limits, .. } = *problem;
    let layout = grid.layout();
    let farthest = |from| {
        let (mut wave, mut last, mut levels) =
            (Wave::new(grid, &[from])?, layout.locate(from), 0u64);
        while let Some(&patch) = wave.level().first() {
            (last, levels) = (patch, levels + 1);
            if levels.is_multiple_of(64) {
                limits.check()?;
            }
            wave.advance();
        }
        Ok::<_, Halt>((layout.point(last), levels - 1))
    };
    let start = if open <= BY_CELLS_UP_TO {
        farthest(any)?.0
    } else {
        let (mut last, mut reached) = (layout.locate(any), Pages::zeroed(layout.tiles())?);
        let flooded = region::flood(grid, [last], &mut reached, |patch| {
            last = patch;
            if patch.tile.is_multiple_of(1 << 10) {
                limits.check().or(Err(Error::Cancelled))
            } else {
                Ok(())
            }
        });
        flooded.map_err(|_| limits.reason())?;
        layout.point(last)
    };
    farthest(start).map(|(end, steps)| Extent { start, end, steps })
}

const TILES_BETWEEN_CHECKS: usize = 1 << 16;

/// Takes the census of some tiles, with the processor's instruction for counting bits.
struct Count<'a> {
    grid: &'a Grid,
    first: usize,
    census: &'a mut Census,
}

impl RowKernel for Count<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Rows>(self) {
        let end = self.grid.tiles().len().min(self.first + TILES_BETWEEN_CHECKS);
        self.census.add(self.grid, self.first..end);
    }
}
