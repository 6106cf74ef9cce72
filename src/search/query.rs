//! What to search for.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use super::observe::Observation;
use super::{Algorithm, CancelToken};
use crate::progress::Reporter;
use crate::{Direction, Error, Point, Progress};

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
    pub(super) cancel: Option<CancelToken>,
    pub(super) progress: Reporter,
    pub(super) observation: Option<Observation>,
    deadline: Option<Instant>,
    timeout: Option<Duration>,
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
            cancel: None,
            progress: Reporter::default(),
            observation: None,
            deadline: None,
            timeout: None,
        }
    }

    /// Starts with no exit, for [`Solver::reach`](crate::Solver::reach).
    pub fn from_starts(starts: impl IntoIterator<Item = Point>) -> Self {
        Self::many(starts, [])
    }

    /// The search to run. The default is [`Algorithm::Auto`].
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// The order in which the textbook searches try a cell's neighbours.
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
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

    /// Stops the search this long after it begins.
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

    pub(crate) fn check_ends(&self, size: (u64, u64)) -> Result<(), Error> {
        super::solver::check_ends("start", &self.starts, size)?;
        super::solver::check_ends("exit", &self.exits, size)
    }

    pub(crate) fn check_limits(&self, began: Instant) -> Result<(), super::Status> {
        super::Limits::new(self, began, None).check()
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        self.progress.report(done, total);
    }

    /// A query for one part of the path, which stops when this one does.
    pub(crate) fn leg(&self, from: Point, to: Point, began: Instant) -> Self {
        Self { cancel: self.cancel.clone(), deadline: self.ends_at(began), ..Self::new(from, to) }
    }
}

/// An order of the four directions. It parses from their letters, and the default is `ESWN`.
///
/// ```
/// assert!("NESW".parse::<mazerace::Order>().is_ok());
/// assert!("NNSW".parse::<mazerace::Order>().is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order(pub(super) [Direction; 4]);

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| write!(f, "{}", direction.letter()))
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let ways: Option<Vec<Direction>> = letters.chars().map(Direction::from_letter).collect();
        ways.and_then(|ways| <[Direction; 4]>::try_from(ways).ok())
            .filter(|ways| Direction::ALL.iter().all(|way| ways.contains(way)))
            .map(Self)
            .ok_or_else(|| {
                Error::Invalid(format!("{letters:?} is not an order: use N, E, S and W once each"))
            })
    }
}
