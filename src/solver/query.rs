//! What to search for.

use std::time::{Duration, Instant};

use super::{Algorithm, Knobs};
use crate::CancelToken;
use crate::base::progress::Reporter;
use crate::engine::meter::Meter;
use crate::engine::observe::Observation;
use crate::engine::{Limits, Order, Problem};
use crate::{Error, Grid, Movement, Point, Progress};

/// More than the share by which any search's total can be too high.
const ROUNDING: f64 = 2e-6;

/// The ends of a search, and how to run it.
///
/// ```
/// use mazerace::{Algorithm, Point, Query};
/// use std::time::Duration;
/// let query = Query::new(Point::new(1, 1), Point::new(9, 9))
///     .algorithm(Algorithm::Race)
///     .timeout(Duration::from_millis(50));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Query {
    pub(super) starts: Vec<Point>,
    pub(super) exits: Vec<Point>,
    pub(super) algorithm: Algorithm,
    pub(super) order: Order,
    pub(crate) knobs: Knobs,
    pub(crate) movement: Movement,
    pub(crate) max_cost: Option<f64>,
    pub(super) nearest: bool,
    pub(super) mask: bool,
    pub(super) label_starts: bool,
    pub(super) cancel: Option<CancelToken>,
    pub(super) progress: Reporter,
    pub(super) observation: Option<Observation>,
    pub(super) deadline: Option<Instant>,
    pub(super) timeout: Option<Duration>,
}

impl Default for Query {
    /// No ends, for work on a whole maze, such as [`Solver::regions`](crate::Solver::regions).
    fn default() -> Self {
        Self::many([], [])
    }
}

impl Query {
    /// A path from one cell to another.
    pub fn new(start: Point, exit: Point) -> Self {
        Self::many([start], [exit])
    }

    /// A path from any of the starts to any of the exits. Ends that are walls are passed over,
    /// as long as one start and one exit are open.
    pub fn many(
        starts: impl IntoIterator<Item = Point>,
        exits: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self {
            starts: starts.into_iter().collect(),
            exits: exits.into_iter().collect(),
            algorithm: Algorithm::default(),
            order: Order::default(),
            knobs: Knobs::new(),
            movement: Movement::new(),
            max_cost: None,
            nearest: false,
            mask: false,
            label_starts: false,
            cancel: None,
            progress: Reporter::default(),
            observation: None,
            deadline: None,
            timeout: None,
        }
    }

    /// Starts with no exit, for [`Solver::reach`](crate::Solver::reach) and
    /// [`Solver::distances`](crate::Solver::distances).
    pub fn from_starts(starts: impl IntoIterator<Item = Point>) -> Self {
        Self::many(starts, [])
    }

    /// The search to run. The default is [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Which steps are legal, and how they are priced. [`Movement`] has an example.
    pub fn movement(mut self, movement: Movement) -> Self {
        self.movement = movement;
        self
    }

    /// Leaves out whatever costs more than this to reach. A field then has no value there, and does
    /// no work there. A search with no path so cheap ends with [`NoPath::OverMaxCost`](crate::NoPath).
    /// [`Solver::cost_field`](crate::Solver::cost_field) has an example.
    pub fn max_cost(mut self, cost: f64) -> Self {
        self.max_cost = Some(cost);
        self
    }

    /// Where no exit can be reached, or each is a wall, goes to the cell in reach that is nearest to
    /// one as the crow flies; of several, to the cheapest. The status is then [`Status::FellShort`].
    ///
    /// ```
    /// use mazerace::{Grid, NoPath, Point, Query, Solver, Status};
    /// let grid = Grid::from_walls(5, 1, &[0, 0, 0, 1, 0])?;
    /// let query = Query::new(Point::new(0, 0), Point::new(4, 0)).nearest(true);
    /// let outcome = Solver::new().solve(&grid, &query)?;
    /// assert_eq!(outcome.status(), Status::FellShort(NoPath::Unreachable));
    /// assert_eq!(outcome.path().unwrap().end(), Point::new(2, 0));
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    ///
    /// [`Status::FellShort`]: crate::Status::FellShort
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.nearest = nearest;
        self
    }

    /// Has [`Solver::reach`](crate::Solver::reach) keep the cells that it reached, for
    /// [`Outcome::mask`](crate::Outcome::mask), which has an example.
    pub fn mask(mut self, mask: bool) -> Self {
        self.mask = mask;
        self
    }

    /// Has a field say which start is nearest to each cell, for
    /// [`CostField::labels`](crate::CostField::labels), which has an example.
    pub fn label_starts(mut self, label: bool) -> Self {
        self.label_starts = label;
        self
    }

    /// The order in which the textbook searches try a cell's neighbours.
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Sets thresholds and policies of the search, for an experiment. A search from disk refuses them.
    ///
    /// ```
    /// # use mazerace::{Algorithm, Point, Query};
    /// let at_every_fork = "burst=1 alone=0 share=always".parse()?;
    /// let query = Query::new(Point::new(1, 1), Point::new(99, 99))
    ///     .algorithm(Algorithm::RaceCells)
    ///     .tune(at_every_fork);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn tune(mut self, knobs: Knobs) -> Self {
        self.knobs = knobs;
        self
    }

    /// Stops the search when the token is cancelled.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.cancel = Some(token.clone());
        self
    }

    /// Stops the search at this moment.
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Stops the search this long after it begins. Setting up an observation does not count.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Calls `callback` after about every million cells, with the cells visited and an estimate of
    /// the grid's open cells. The count starts again when [`Algorithm::Auto`] changes its search.
    /// Any worker may make the call, and waits for it, so keep it short. Calls from two workers
    /// can overlap, or come out of order.
    ///
    /// ```
    /// # use mazerace::{Point, Query};
    /// let query = Query::new(Point::new(1, 1), Point::new(9999, 9999))
    ///     .on_progress(|progress| eprintln!("{} cells visited", progress.done));
    /// ```
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Reporter::new(callback);
        self
    }

    /// Watches the search, for [`Outcome::stats`](crate::Outcome::stats). The
    /// [`observe`](crate::observe) module has an example.
    pub fn observe(mut self, observation: Observation) -> Self {
        self.observation = Some(observation);
        self
    }

    /// What a search between these open ends is asked.
    pub(super) fn problem<'a>(
        &self,
        grid: &'a Grid,
        [starts, exits]: [&'a [Point]; 2],
        limits: Limits<'a>,
    ) -> Result<Problem<'a>, Error> {
        let max_cost = match self.max_cost.unwrap_or(f64::INFINITY) {
            // A total that is not whole is rounded, and one that equals the bound is within it.
            cost @ 0.0.. if !self.movement.is_whole_on(grid) => cost * (1.0 + ROUNDING),
            cost @ 0.0.. => cost.floor(),
            cost => {
                return Err(Error::Invalid(format!("the greatest cost is {cost}: use 0 or more")));
            }
        };
        Ok(Problem { grid, starts, exits, movement: self.movement, max_cost, limits })
    }

    /// What stops a search that began at `began`.
    pub(crate) fn limits<'a>(&'a self, began: Instant, meter: Option<&'a Meter<'a>>) -> Limits<'a> {
        Limits::new(self.cancel.as_ref(), self.ends_at(began), meter)
    }

    /// The same query, whose timeout runs from `began` however often it is searched for.
    pub(crate) fn timed_from(self, began: Instant) -> Self {
        Self { deadline: self.ends_at(began), ..self }
    }

    /// A query with no ends that has this one's rule, greatest cost and knobs, and stops when it does.
    pub(super) fn bare(&self, began: Instant) -> Self {
        let Self { movement, max_cost, .. } = *self;
        let (cancel, deadline) = (self.cancel.clone(), self.ends_at(began));
        Self {
            movement,
            max_cost,
            cancel,
            deadline,
            knobs: self.knobs.clone(),
            ..Self::many([], [])
        }
    }

    /// The earlier of the deadline and the timeout, for a search that began at `began`.
    pub(super) fn ends_at(&self, began: Instant) -> Option<Instant> {
        self.timeout
            .and_then(|timeout| began.checked_add(timeout))
            .into_iter()
            .chain(self.deadline)
            .min()
    }
}

/// What a search by bands asks of its query.
#[cfg(feature = "formats")]
impl Query {
    pub(crate) fn ends(&self) -> [&[Point]; 2] {
        [&self.starts, &self.exits]
    }

    /// The algorithm, and whether it is observed.
    pub(crate) fn method(&self) -> (Algorithm, bool) {
        (self.algorithm, self.observation.is_some())
    }

    /// Fails unless its ends lie in a maze of this size, and it asks for nothing that needs memory.
    pub(crate) fn check_ends(&self, size: (u64, u64)) -> Result<(), Error> {
        if self.movement.corners().is_some() || self.max_cost.is_some() || self.nearest {
            let text = "a search from disk takes no diagonal moves, greatest cost or nearest cell";
            return Err(Error::Invalid(text.into()));
        }
        if !self.knobs.is_empty() {
            return Err(Error::Invalid("a search from disk cannot be tuned".into()));
        }
        check_ends("start", &self.starts, size)?;
        check_ends("exit", &self.exits, size)
    }

    pub(crate) fn check_limits(&self, began: Instant) -> Result<(), crate::Status> {
        self.limits(began, None).check()
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        self.progress.report(done, total);
    }

    /// A query for one part of the path, which stops when this one does.
    pub(crate) fn leg(&self, from: Point, to: Point, began: Instant) -> Self {
        Self { starts: vec![from], exits: vec![to], ..self.bare(began) }
    }
}

/// What a search of a file asks of its query.
#[cfg(all(feature = "formats", feature = "memory"))]
impl Query {
    pub(crate) fn with_ends_of(&self, other: Self) -> Self {
        Self { starts: other.starts, exits: other.exits, ..self.clone() }
    }
}

/// Fails unless there is an end, and all lie in a maze of this size.
fn check_ends(role: &'static str, ends: &[Point], size: (u64, u64)) -> Result<(), Error> {
    if ends.is_empty() {
        return Err(Error::Invalid(format!("the query has no {role}")));
    }
    ends.iter().try_for_each(|end| end.require(role, size))
}

/// The ends that are not walls, sorted and without repeats.
pub(super) fn open_ends(
    grid: &Grid,
    role: &'static str,
    ends: &[Point],
) -> Result<Vec<Point>, Error> {
    check_ends(role, ends, (grid.width(), grid.height()))?;
    let mut open: Vec<Point> = ends.iter().copied().filter(|&end| grid.is_open(end)).collect();
    open.sort_unstable();
    open.dedup();
    Ok(open)
}
