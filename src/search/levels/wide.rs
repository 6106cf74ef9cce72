//! Wide levels: rounds of [windows](super::window), shared between workers.
//!
//! A round has two phases with the crew's barrier after each. In the first, workers only read the
//! planes, and keep what their windows would add. In the second they write it, and no two write the
//! same tile, because cores do not overlap and a window is listed once.
//!
//! A worker lists the next round's windows for itself, so it keeps its region and its cache lines.
//! One that runs out takes windows from the far end of another's list.

use crossbeam::utils::CachePadded;

use super::ball::Ball;
use super::window::{Extent, Frame, Gain, Window};
use crate::engine::{Context, Halt, Limits, Observer, Probe, Work};
use crate::grid::layout::{CORE, Patch};
use crate::grid::tile;
use crate::simd::{Kernel, Vector};
use crate::sync::{Bitmap, Mutex, Ration, Step};
use crate::{Direction, Grid};

/// Stealing scatters a worker's region, so the windows are dealt out afresh this often.
const ROUNDS_BETWEEN_DEALS: u64 = 16;

const NEIGHBOURS_HELPED: usize = 4;

/// Which windows of a wide level are worth advancing. A cell that is left out may be claimed later
/// than its distance, but never sooner.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    None,
    /// Those through which the target may be reached in `steps` in all.
    Within {
        target: Extent,
        steps: u64,
    },
    /// The few that are nearest to the target.
    Beam {
        target: Extent,
        windows: usize,
    },
}

/// What is the same for every window of a round.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) ball: Ball<'a>,
    /// The first of its levels.
    pub(super) level: u64,
    /// The colour of level 0.
    pub(super) colour: u64,
    /// Where the other ball can be.
    pub(super) other: Extent,
}

/// A frontier as the windows that it can reach in a round.
pub(super) struct Wide {
    shares: Vec<Share>,
    /// The columns and rows of windows that cover the grid.
    size: (u32, u32),
    rounds: u64,
}

#[derive(Default)]
struct Share {
    windows: Vec<Window>,
    ration: CachePadded<Ration>,
    report: CachePadded<Mutex<Report>>,
}

impl Share {
    /// The next `count` windows that nobody has taken.
    fn take(&self, count: usize, owner: bool) -> Option<&[Window]> {
        self.ration.take_chunk(&self.windows, count, owner)
    }
}

/// What one worker has found in a round.
#[derive(Default)]
struct Report {
    gains: Vec<Gain>,
    next: Vec<Window>,
    met: bool,
    cells: u64,
}

/// Lists each window at most once, however many workers ask.
#[derive(Clone, Copy)]
struct Roll<'a> {
    stamps: Bitmap<'a>,
    stamp: u64,
    size: (u32, u32),
}

impl<'a> Roll<'a> {
    fn new(context: &mut Context<'a, impl Observer>, size: (u32, u32)) -> Self {
        let (stamps, stamp) = context.new_stamp();
        Self { stamps, stamp, size }
    }

    #[inline(always)]
    fn call(self, column: u32, row: u32, list: &mut Vec<Window>) {
        if column >= self.size.0 || row >= self.size.1 {
            return;
        }
        let index = column as usize * self.size.1 as usize + row as usize;
        if self.stamps.get(index) != self.stamp && self.stamps.swap(index, self.stamp) != self.stamp
        {
            list.push(Window { column, row });
        }
    }
}

impl Wide {
    /// The windows round the candidates for a level.
    pub(super) fn new(
        grid: &Grid,
        context: &mut Context<impl Observer>,
        candidates: &[Patch],
    ) -> Self {
        let across = |cells: u64| cells.div_ceil(8 * CORE as u64) as u32;
        let size = (across(grid.width()), across(grid.height()));
        let mut shares: Vec<Share> =
            (0..context.tuning.in_step()).map(|_| Share::default()).collect();
        let roll = Roll::new(context, size);
        // The windows that hold a tile or its neighbours. Tile 0 is border.
        let near = |tile: usize| (tile.saturating_sub(2) / CORE) as u32..=(tile / CORE) as u32;
        for patch in candidates {
            let (column, row) = grid.layout().column_and_row(patch.tile);
            for column in near(column) {
                near(row).for_each(|row| roll.call(column, row, &mut shares[0].windows));
            }
        }
        Self { shares, size, rounds: 0 }
    }

    pub(super) fn windows(&self) -> usize {
        self.shares.iter().map(|share| share.windows.len()).sum()
    }

    /// Drops the windows that the focus leaves out at this level.
    pub(super) fn narrow_to(&mut self, focus: Focus, level: u64) {
        match focus {
            Focus::None => {}
            Focus::Within { target, steps } => {
                let reach = target.widened(steps.saturating_sub(level));
                for share in &mut self.shares {
                    share.windows.retain(|&window| reach.touches(window));
                }
            }
            Focus::Beam { target, windows } => {
                self.deal(1);
                let all = &mut self.shares[0].windows;
                all.sort_by_cached_key(|&window| {
                    target.gaps(window).map(|gap| u128::from(gap).pow(2)).iter().sum::<u128>()
                });
                all.truncate(windows);
            }
        }
    }

    /// The least distance, as the crow walks, from a window to the target.
    pub(super) fn nearest(&self, target: Extent) -> Option<u64> {
        let windows = self.shares.iter().flat_map(|share| &share.windows);
        windows.map(|&window| target.gaps(window).iter().sum()).min()
    }

    /// Claims a round of levels and returns the number of their cells. If the balls meet
    /// in them, it changes nothing and returns none.
    pub(super) fn advance<O: Observer>(
        &mut self,
        round: Round,
        context: &mut Context<O>,
        limits: Limits,
    ) -> Result<Option<u64>, Halt> {
        let tuning = context.tuning;
        let workers = (self.windows() / tuning.windows_per_worker).clamp(1, self.shares.len());
        if self.rounds.is_multiple_of(ROUNDS_BETWEEN_DEALS) {
            context.observer.leader().count(Work::Sorting, self.windows() as u64, 0, 0);
            self.deal(workers);
        }
        self.rounds += 1;
        self.shares.iter().for_each(|share| share.ration.reset());
        context.observer.leader().count(Work::Round, 1, 0, 0);
        context.observer.leader().count(Work::Look, workers as u64 - 1, 0, 0);

        let (shares, roll) = (&self.shares[..], Roll::new(context, self.size));
        let take = tuning.windows_per_take;
        let explore = |worker: usize| {
            let mut report = shares[worker].report.lock();
            // Worker 0 sees to all that is left, so the others need only help a few neighbours.
            let helped = if worker == 0 { shares.len() } else { 1 + NEIGHBOURS_HELPED };
            let mut owners = (worker..shares.len()).chain(0..worker).take(helped).peekable();
            let mut takes = 0u64;
            move |probe: &mut O::Probe| {
                takes += 1;
                if takes.is_multiple_of(256) && limits.check().is_err() {
                    return Step::Left;
                }
                while let Some(&owner) = owners.peek() {
                    let Some(windows) = shares[owner].take(take, owner == worker) else {
                        probe.count(Work::Look, u64::from(owner != worker), 0, 0);
                        owners.next();
                        continue;
                    };
                    tuning.isa.run(Explore { round: &round, windows, roll, report: &mut report });
                    probe.count(Work::Window, windows.len() as u64, 0, 0);
                    // The share of a worker that this round does not call is anyone's.
                    let is_theft = owner != worker && owner < workers;
                    return if is_theft { Step::Stole(owner) } else { Step::Worked };
                }
                Step::Left
            }
        };
        context.together(workers, explore, drop)?;
        limits.check()?;
        if self.shares.iter_mut().any(|share| share.report.get_mut().met) {
            return Ok(None);
        }

        let shares = &self.shares[..workers];
        let commit = |worker: usize| {
            // Worker 0 stands in for any that have not come. Whoever holds a lock does the writing.
            let mut shares = if worker == 0 { shares } else { &shares[worker..=worker] }.iter();
            move |probe: &mut O::Probe| {
                let Some(share) = shares.next() else { return Step::Left };
                probe.count(Work::Look, u64::from(workers > 1), 0, 0);
                if let Some(mut report) = share.report.try_lock() {
                    tuning.isa.run(Commit { ball: round.ball, report: &mut report, probe });
                }
                Step::Worked
            }
        };
        context.together(workers, commit, drop)?;
        let mut cells = 0;
        for share in &mut self.shares {
            let report = share.report.get_mut();
            cells += std::mem::take(&mut report.cells);
            std::mem::swap(&mut share.windows, &mut report.next);
            report.next.clear();
        }
        context.visited += cells;
        Ok(Some(cells))
    }

    /// Gives each of the first `workers` shares an equal run of neighbouring windows.
    fn deal(&mut self, workers: usize) {
        let mut all: Vec<Window> =
            self.shares.iter_mut().flat_map(|share| share.windows.drain(..)).collect();
        all.sort_unstable();
        let runs = all.chunks(all.len().div_ceil(workers).max(1));
        self.shares.iter_mut().zip(runs).for_each(|(share, run)| share.windows.extend(run));
    }

    /// The cells of the next level, for narrow levels to go on from.
    pub(super) fn candidates(&self, ball: Ball, limits: Limits) -> Result<Vec<Patch>, Halt> {
        let mut candidates = Vec::new();
        for windows in self.shares.iter().flat_map(|share| share.windows.chunks(1024)) {
            limits.check()?;
            for (left, top) in windows.iter().map(|window| window.corner()) {
                for index in 0..CORE * CORE {
                    let tile = ball.layout.tile_at(left + 1 + index % CORE, top + 1 + index / CORE);
                    let visited = ball.visited.get(tile);
                    let near = Direction::ALL.iter().fold(tile::around(visited), |near, &way| {
                        let beyond = ball.visited.get(ball.layout.next(tile, way));
                        near | tile::spill(beyond, way.opposite())
                    });
                    let cells = near & ball.open[tile] & !visited;
                    if cells != 0 {
                        candidates.push(Patch { tile, cells });
                    }
                }
            }
        }
        Ok(candidates)
    }
}

/// The first phase, for a few windows.
struct Explore<'a> {
    round: &'a Round<'a>,
    windows: &'a [Window],
    roll: Roll<'a>,
    report: &'a mut Report,
}

impl Kernel for Explore<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { round, windows, roll, report } = self;
        let (ball, level) = (&round.ball, round.level);
        let colour = (round.colour + level) % 2;
        for &window in windows {
            let (frame, known) = (Frame::new(ball.layout, window), report.gains.len());
            // SAFETY: in this phase nobody writes a plane.
            let mut reachable =
                unsafe { frame.advance::<V>(ball, level, colour, &mut report.gains) };
            if round.other.touches(window) {
                let met = |gain: &Gain| gain.fresh & ball.other.get(gain.tile) != 0;
                report.met |= report.gains[known..].iter().any(met);
            }
            while reachable != 0 {
                let bit = reachable.trailing_zeros();
                reachable &= reachable - 1;
                let column = (window.column + bit % 3).wrapping_sub(1);
                roll.call(column, (window.row + bit / 3).wrapping_sub(1), &mut report.next);
            }
        }
    }
}

/// The second phase, for one report.
struct Commit<'a, P> {
    ball: Ball<'a>,
    report: &'a mut Report,
    probe: &'a mut P,
}

impl<P: Probe> Kernel for Commit<'_, P> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { ball, report, probe } = self;
        let Ball { visited, marks, .. } = ball.trimmed();
        let mut cells = 0;
        // A core is written only by whoever holds the report that lists its window, and `Roll` and
        // `Ration` put a window in one report.
        for gain in &report.gains {
            visited.insert::<false>(gain.tile, gain.fresh);
            marks.insert::<false>(gain.tile, gain.marks);
            cells += u64::from(gain.fresh.count_ones());
        }
        if probe.records() {
            for gain in &report.gains {
                probe.record(Patch { tile: gain.tile, cells: gain.fresh });
            }
        }
        probe.count(Work::Commit, report.gains.len() as u64, 0, cells);
        report.cells += cells;
        report.gains.clear();
    }
}
