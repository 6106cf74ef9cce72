//! One worker's part in rounds of [windows](super::window).
//!
//! A round has two phases with a barrier after each. In the first, workers only read the planes, and
//! keep what their windows would add. In the second they write it, and no two write the same tile,
//! because cores do not overlap and a window is listed once.
//!
//! A worker lists the next round's windows for itself, so it keeps its region and its cache lines.
//! One that runs out takes windows from the far end of a neighbour's list.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam::utils::CachePadded;

use super::ball::Ball;
use super::place::{Extent, Window};
use super::window::{Desk, Frame, Gain, LEVELS};
use crate::base::list::List;
use crate::engine::{Context, Limits, Observer, Probe, Tuning, Work};
use crate::grid::layout::Patch;
use crate::simd::{Kernel, Vector};
use crate::sync::{AtomicU64, Bitmap, Mutex, Phases, Step};

/// The windows of a round that are one worker's, unless another takes them first.
pub(super) type Share = CachePadded<Mutex<Windows>>;

#[derive(Default)]
pub(super) struct Windows {
    all: Vec<Window>,
    /// Which of the job's rounds they are for.
    round: u64,
    /// Those that nobody has taken.
    left: Range<usize>,
    /// The owner's memory, which it keeps from job to job.
    findings: Findings,
}

impl Windows {
    /// Makes these the windows of the first round.
    pub(super) fn deal(&mut self, windows: &[Window]) {
        windows.clone_into(&mut self.all);
        self.put_on_offer(0);
    }

    /// A share whose owner never came has none after the first round.
    pub(super) fn of_round(&self, round: u64) -> &[Window] {
        if self.round == round { &self.all } else { &[] }
    }

    fn put_on_offer(&mut self, round: u64) {
        (self.round, self.left) = (round, 0..self.all.len());
    }

    /// The owner takes from the front and others from the back, so that each keeps to one region.
    /// They take fewer towards the end, so that they end together.
    fn take(&mut self, most: usize, is_owner: bool) -> &[Window] {
        let Range { start, end } = self.left;
        let count = (end - start).div_ceil(2).min(most);
        self.left = if is_owner { start + count..end } else { start..end - count };
        &self.all[if is_owner { start..start + count } else { end - count..end }]
    }
}

#[derive(Default)]
struct Findings {
    taken: Vec<Window>,
    gains: List<Gain>,
    next: Vec<Window>,
}

/// A round's sums over all workers. The barriers order them.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) windows: AtomicU64,
    pub(super) cells: AtomicU64,
    /// Not zero if the balls have met in it, or the limits have stopped it. Nothing of it is written then.
    pub(super) is_dropped: AtomicU64,
}

impl Tally {
    /// Whether wide levels are still the faster.
    pub(super) fn has_paid(&self, tuning: &Tuning) -> bool {
        self.cells.load(Relaxed) >= self.windows.load(Relaxed).max(1) * tuning.cells_per_window
    }
}

/// Only windows through which the target may be reached in `steps` in all are worth advancing.
#[derive(Clone, Copy)]
pub(super) struct Fence {
    pub(super) target: Extent,
    pub(super) steps: u64,
}

impl Fence {
    pub(super) fn apply(self, windows: &mut Vec<Window>, level: u64, probe: &mut impl Probe) {
        probe.count(Work::Listing, windows.len() as u64, 0, 0);
        let reach = self.target.widened(self.steps.saturating_sub(level));
        windows.retain(|&window| reach.touches(window));
    }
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

/// Lists each window at most once, however many workers ask.
#[derive(Clone, Copy)]
pub(super) struct Roll<'a> {
    stamps: Bitmap<'a>,
    stamp: u64,
    size: (u32, u32),
}

impl<'a> Roll<'a> {
    /// The roll of the first of so many rounds, for a grid of so many columns and rows of windows.
    pub(super) fn new(
        context: &mut Context<'a, impl Observer>,
        size: (u32, u32),
        rounds: u64,
    ) -> Self {
        let (stamps, stamp) = context.new_stamps(rounds);
        Self { stamps, stamp, size }
    }

    #[inline(always)]
    pub(super) fn call(self, column: u32, row: u32, list: &mut Vec<Window>) {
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

/// Some rounds in one job. They end early after one that is dropped, or that finds too few cells.
pub(super) struct Rounds<'a> {
    pub(super) first: Round<'a>,
    pub(super) roll: Roll<'a>,
    pub(super) fence: Option<Fence>,
    /// One for each worker that is called.
    pub(super) shares: &'a [Share],
    /// One for each round.
    pub(super) tallies: &'a [CachePadded<Tally>],
    pub(super) tuning: &'a Tuning,
    pub(super) limits: Limits<'a>,
}

pub(super) struct Worker<'a> {
    rounds: &'a Rounds<'a>,
    number: usize,
    findings: Findings,
    desk: Desk,
    /// In this round: the shares that it has found empty, and the windows that it has advanced.
    emptied: usize,
    advanced: u64,
    has_committed: bool,
    takes: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(rounds: &'a Rounds<'a>, number: usize) -> Self {
        let mut findings = std::mem::take(&mut rounds.shares[number].lock().findings);
        // A round that was dropped has left its findings behind.
        findings.gains.truncate(0);
        findings.next.clear();
        Self {
            rounds,
            number,
            findings,
            desk: Desk::default(),
            emptied: 0,
            advanced: 0,
            has_committed: false,
            takes: 0,
        }
    }

    /// The share to take from now: its own, and then its two neighbours'. In the first round worker 0
    /// sees to all, for those that do not come. Only a worker that has come has windows after that.
    fn share_to_take_from(&self, round: u64) -> Option<usize> {
        let shares = self.rounds.shares.len();
        if self.number == 0 && round == 0 {
            return (self.emptied < shares).then_some(self.emptied);
        }
        let offset = [0, 1, shares - 1][..shares.min(3)].get(self.emptied).copied()?;
        Some((self.number + offset) % shares)
    }

    fn explore(&mut self, round: u64, probe: &mut impl Probe) -> Option<Step> {
        let Rounds { first, roll, shares, tallies, tuning, limits, .. } = *self.rounds;
        let is_dropped = &tallies[round as usize].is_dropped;
        self.takes += 1;
        let period = (2048 / tuning.windows_per_take as u64).clamp(1, 256);
        if self.takes.is_multiple_of(period) && limits.check().is_err() {
            is_dropped.swap(1, Relaxed);
            return None;
        }
        let owner = self.share_to_take_from(round)?;
        let is_own = owner == self.number;
        let taken = &mut self.findings.taken;
        taken.clear();
        taken.extend_from_slice(shares[owner].lock().take(tuning.windows_per_take, is_own));
        probe.count(Work::Look, u64::from(!is_own), 0, 0);
        if taken.is_empty() {
            self.emptied += 1;
            return Some(Step::Tidied);
        }
        self.advanced += taken.len() as u64;
        probe.count(Work::Window, taken.len() as u64, 0, 0);
        let met = tuning.isa.run(Explore {
            round: &Round { level: first.level + round * LEVELS, ..first },
            roll: Roll { stamp: roll.stamp + round, ..roll },
            findings: &mut self.findings,
            desk: &mut self.desk,
        });
        if met {
            is_dropped.swap(1, Relaxed);
        }
        Some(if is_own { Step::Worked } else { Step::Stole(owner) })
    }

    fn commit(&mut self, round: u64, probe: &mut impl Probe) {
        let Rounds { first, fence, shares, tallies, tuning, limits, .. } = *self.rounds;
        let Findings { gains, next, .. } = &mut self.findings;
        let cells = tuning.isa.run(Commit { ball: first.ball, gains: gains.as_slice(), probe });
        gains.truncate(0);
        limits.add_visited(cells);
        if let Some(fence) = fence {
            fence.apply(next, first.level + (round + 1) * LEVELS, probe);
        }
        let mut share = shares[self.number].lock();
        std::mem::swap(&mut share.all, next);
        share.put_on_offer(round + 1);
        next.clear();
        let tally = &tallies[round as usize];
        tally.cells.fetch_add(cells, Relaxed);
        tally.windows.fetch_add(std::mem::take(&mut self.advanced), Relaxed);
        probe.count(Work::Round, 1, 0, 0);
        probe.count(Work::Look, 2 * u64::from(shares.len() > 1), 0, 0);
        self.emptied = 0;
    }
}

impl<P: Probe> Phases<P> for Worker<'_> {
    fn work(&mut self, phase: u64, probe: &mut P) -> Option<Step> {
        if phase.is_multiple_of(2) {
            self.has_committed = false;
            return self.explore(phase / 2, probe);
        }
        if std::mem::replace(&mut self.has_committed, true) {
            return None;
        }
        self.commit(phase / 2, probe);
        Some(Step::Tidied)
    }

    fn goes_on(&self, phase: u64) -> bool {
        let (round, tallies) = ((phase / 2) as usize, self.rounds.tallies);
        if phase.is_multiple_of(2) {
            return tallies[round].is_dropped.load(Relaxed) == 0;
        }
        round + 1 < tallies.len() && tallies[round].has_paid(self.rounds.tuning)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.rounds.shares[self.number].lock().findings = std::mem::take(&mut self.findings);
    }
}

/// The first phase, for the windows that a worker has taken. Tells whether the balls have met.
struct Explore<'a> {
    round: &'a Round<'a>,
    roll: Roll<'a>,
    findings: &'a mut Findings,
    desk: &'a mut Desk,
}

impl Kernel for Explore<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self) -> bool {
        let Self { round, roll, findings: Findings { taken, gains, next }, desk } = self;
        let (ball, level) = (&round.ball, round.level);
        let colour = (round.colour + level) % 2;
        let mut met = false;
        for (index, &window) in taken.iter().enumerate() {
            if let Some(&next) = taken.get(index + 1) {
                Frame::new(ball.layout, next).prefetch::<V::Batch>(ball);
            }
            let (frame, known) = (Frame::new(ball.layout, window), gains.len());
            // SAFETY: in this phase nobody writes a plane.
            let mut reachable = unsafe { frame.advance::<V>(ball, level, colour, desk, gains) };
            if round.other.touches(window) {
                met |= gains.as_slice()[known..]
                    .iter()
                    .any(|gain| gain.fresh & ball.other.get(gain.tile) != 0);
            }
            while reachable != 0 {
                let bit = reachable.trailing_zeros();
                reachable &= reachable - 1;
                let column = (window.column + bit % 3).wrapping_sub(1);
                roll.call(column, (window.row + bit / 3).wrapping_sub(1), next);
            }
        }
        met
    }
}

/// The second phase, for one worker. Counts the cells.
struct Commit<'a, P> {
    ball: Ball<'a>,
    gains: &'a [Gain],
    probe: &'a mut P,
}

impl<P: Probe> Kernel for Commit<'_, P> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self) -> u64 {
        let Self { ball, gains, probe } = self;
        let Ball { visited, marks, .. } = ball.trimmed();
        let mut cells = 0;
        // A core is written only by the worker that took its window, and the roll lists that once.
        for gain in gains {
            visited.insert::<false>(gain.tile, gain.fresh);
            marks.insert::<false>(gain.tile, gain.marks);
            cells += u64::from(gain.fresh.count_ones());
        }
        if probe.records() {
            for gain in gains {
                probe.record(Patch { tile: gain.tile, cells: gain.fresh });
            }
        }
        probe.count(Work::Commit, gains.len() as u64, 0, cells);
        cells
    }
}
