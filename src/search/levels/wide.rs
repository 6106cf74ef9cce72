//! Wide levels: a frontier of [windows](super::window), dealt out to workers for some [rounds](super::round).

use std::sync::atomic::Ordering::Relaxed;

use crossbeam::utils::CachePadded;

use super::ball::Ball;
use super::place::{Extent, Window};
use super::round::{Fence, Roll, Round, Rounds, Share, Tally, Worker};
use super::window::LEVELS;
use crate::engine::{Context, Halt, Limits, Observer, Probe, Work};
use crate::grid::layout::{CORE, Patch};
use crate::grid::tile;
use crate::sync::Phaser;
use crate::{Direction, Grid};

/// Stealing scatters a worker's region, so the windows are dealt out afresh after so many rounds.
/// All the workers wait while that is done.
const ROUNDS_IN_A_JOB: usize = 32;

/// Which windows of a wide level are worth advancing. A cell that is left out may be claimed later
/// than its distance, but never sooner.
#[derive(Clone, Copy)]
pub(super) enum Focus {
    None,
    Within(Fence),
    /// The few that are nearest to the target.
    Beam {
        target: Extent,
        windows: usize,
    },
}

/// How far some rounds have come.
pub(super) struct Advance {
    pub(super) levels: u64,
    /// In the last round. None if that was dropped, because the balls meet in it.
    pub(super) cells_per_window: Option<u64>,
}

/// A frontier as the windows that it can reach in a round.
pub(super) struct Wide {
    windows: Vec<Window>,
    shares: Vec<Share>,
    /// The columns and rows of windows that cover the grid.
    size: (u32, u32),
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
        let (roll, mut windows) = (Roll::new(context, size, 1), Vec::new());
        // The windows that hold a tile or its neighbours. Tile 0 is border.
        let near = |tile: usize| (tile.saturating_sub(2) / CORE) as u32..=(tile / CORE) as u32;
        for patch in candidates {
            let (column, row) = grid.layout().column_and_row(patch.tile);
            for column in near(column) {
                near(row).for_each(|row| roll.call(column, row, &mut windows));
            }
        }
        Self { windows, shares: Vec::new(), size }
    }

    pub(super) fn windows(&self) -> usize {
        self.windows.len()
    }

    /// The least distance, as the crow walks, from a window to the target.
    pub(super) fn nearest(&self, target: Extent) -> Option<u64> {
        self.windows.iter().map(|&window| target.gaps(window).iter().sum()).min()
    }

    /// Claims some rounds of levels for the ball of this `side`, from the `first` on.
    pub(super) fn advance<O: Observer>(
        &mut self,
        (side, first): (usize, Round),
        focus: Focus,
        context: &mut Context<O>,
        limits: Limits,
    ) -> Result<Advance, Halt> {
        let (tuning, probe) = (context.tuning, context.observer.leader());
        probe.count(Work::Sorting, self.windows() as u64, 0, 0);
        let (rounds, fence) = match focus {
            Focus::None => (ROUNDS_IN_A_JOB, None),
            Focus::Within(fence) => {
                fence.apply(&mut self.windows, first.level, probe);
                (ROUNDS_IN_A_JOB, Some(fence))
            }
            Focus::Beam { target, windows } => {
                self.windows.sort_by_cached_key(|&window| {
                    let gaps = target.gaps(window).map(|gap| u128::from(gap).pow(2));
                    (gaps[0] + gaps[1], window.rank())
                });
                self.windows.truncate(windows);
                (1, None)
            }
        };
        let workers = (self.windows() / tuning.windows_per_worker).clamp(1, tuning.in_step());
        // The leader writes each share, and reads it again afterwards.
        probe.count(Work::Look, 4 * (workers as u64 - 1), 0, 0);
        self.deal(workers);

        let tallies: Vec<CachePadded<Tally>> = (0..rounds).map(|_| Default::default()).collect();
        let roll = Roll::new(context, self.size, rounds as u64);
        let shares = &self.shares[..workers];
        let job = Rounds { first, roll, fence, shares, tallies: &tallies, tuning: &tuning, limits };
        let phaser = CachePadded::new(Phaser::new());
        context.together(workers, |number| phaser.seat(number, Worker::new(&job, number)), drop)?;
        limits.check()?;

        let mut advance = Advance { levels: 0, cells_per_window: None };
        for tally in &tallies {
            if tally.is_dropped.load(Relaxed) != 0 {
                advance.cells_per_window = None;
                break;
            }
            let (cells, windows) = (tally.cells.load(Relaxed), tally.windows.load(Relaxed));
            context.observer.leader().levels(side, first.level + advance.levels, LEVELS, cells);
            context.visited += cells;
            advance.levels += LEVELS;
            advance.cells_per_window = Some(cells / windows.max(1));
            if !tally.has_paid(&tuning) {
                break;
            }
        }
        for share in &mut self.shares[..workers] {
            self.windows.extend(share.get_mut().of_round(advance.levels / LEVELS));
        }
        Ok(advance)
    }

    /// Gives each of the first `workers` shares an equal run of neighbouring windows.
    fn deal(&mut self, workers: usize) {
        self.shares.resize_with(workers.max(self.shares.len()), Share::default);
        self.windows.sort_unstable_by_key(|window| window.rank());
        let cut = |worker: usize| worker * self.windows.len() / workers;
        for (worker, share) in self.shares[..workers].iter_mut().enumerate() {
            share.get_mut().deal(&self.windows[cut(worker)..cut(worker + 1)]);
        }
        self.windows.clear();
    }

    /// The cells of the next level, which have this `colour`, for narrow levels to go on from.
    pub(super) fn candidates(
        &self,
        ball: Ball,
        colour: u64,
        limits: Limits,
    ) -> Result<Vec<Patch>, Halt> {
        let mut candidates = Vec::new();
        for windows in self.windows.chunks(1024) {
            limits.check()?;
            for (left, top) in windows.iter().map(|window| window.corner()) {
                for index in 0..CORE * CORE {
                    let tile = ball.layout.tile_at(left + 1 + index % CORE, top + 1 + index / CORE);
                    let visited = ball.visited.get(tile);
                    let near = Direction::ALL.iter().fold(tile::around(visited), |near, &way| {
                        let beyond = ball.visited.get(ball.layout.next(tile, way));
                        near | tile::spill(beyond, way.opposite())
                    });
                    let cells = near & ball.open[tile] & !visited & colour;
                    if cells != 0 {
                        candidates.push(Patch { tile, cells });
                    }
                }
            }
        }
        Ok(candidates)
    }
}
