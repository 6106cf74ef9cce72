//! The thresholds at which searches change gear. None of them affects whether a result is right.

use crate::simd::Isa;
use crate::sync::{Policy, Sharing};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    pub(crate) threads: usize,
    pub(crate) cores: usize,
    pub(crate) isa: Isa,
    /// Whether the workers are virtual.
    pub(crate) is_simulated: bool,
    /// The tasks that a racing worker does between looks at the flag and at the idle workers.
    pub(crate) burst: usize,
    /// The same for `tree`, and for `race` once it is shared. A tile that was claimed already costs
    /// little, so it takes more of them to outweigh a look.
    pub(crate) tile_burst: usize,
    /// The smallest stack that a racing worker shares.
    pub(crate) least_stack: usize,
    /// The same for `tree`.
    pub(crate) least_tree_stack: usize,
    pub(crate) policy: Policy,
    /// The bursts that a race runs on the calling thread before it wakes the others.
    pub(crate) bursts_alone: u64,
    /// The patches of narrow BFS levels between looks at the width and at the other side.
    pub(crate) narrow_turn: usize,
    /// The free tiles that make it worthwhile to glide. No corridor that is glided along is so wide.
    pub(crate) runway: usize,
    /// A BFS level with this many patches is wide.
    pub(crate) wide_level: usize,
    /// Wide levels stop paying when a window finds fewer cells than this in a round.
    pub(crate) cells_per_window: u64,
    /// The most windows that a worker takes at a time.
    pub(crate) windows_per_take: usize,
    /// The windows that make waking one more worker worthwhile.
    pub(crate) windows_per_worker: usize,
    /// The windows that the scout's beam keeps.
    pub(crate) beam: usize,
    /// With so many workers, a guess at the scout's fence costs less than waiting for its beam.
    pub(crate) guessing_workers: usize,
    /// The steps by which the tree search's first round advances, and the least for any round.
    pub(crate) first_stride: u64,
    /// The tasks in a round of the tree search that make it worth sharing the next.
    pub(crate) shared_round: u64,
    /// The tree search's waiting tasks that can keep one more worker busy.
    pub(crate) tasks_per_worker: usize,
    /// The steps that make it worthwhile to walk the two halves of a path on two workers.
    pub(crate) long_path: u64,
    /// The side of a skeleton's blocks, unless it is to suit the grid.
    pub(crate) block_side: Option<u64>,
    /// The blocks that make one more worker, with its memory, worthwhile.
    pub(crate) blocks_per_worker: usize,
    /// The fewest nodes that a side of a skeleton settles in a turn.
    pub(crate) first_turn: u64,
    /// The eighths of a bit that a skeleton may take for each cell, and the bytes beyond that.
    pub(crate) graph_eighths: u64,
    pub(crate) spare_bytes: u64,
    /// `auto` may turn to a skeleton once it has visited so many cells, if they are one in so many of
    /// those in their blocks.
    pub(crate) first_handover: u64,
    pub(crate) dense_share: u64,
    /// In a grid of fewer cells, finishing any search costs less than starting again on a skeleton.
    pub(crate) least_handover_grid: u64,
    /// The patches of a distance field that are found while the last so many are written.
    pub(crate) field_batch: usize,
    /// The fewest cells in a stripe whose regions one worker finds. The most is 16 times that.
    pub(crate) stripe_cells: u64,
    /// What a cell of a field is taken to cost a distance matrix, until it has timed one.
    pub(crate) field_cell_nanos: u64,
    /// The tiles along a side of a block of `sweep`, from 1 to 8.
    pub(crate) sweep_block: usize,
    /// How far a block of `sweep` runs ahead of the next, in steps of a typical cost.
    pub(crate) sweep_lead: u64,
    /// The blocks that `sweep` takes on the calling thread before it wakes the others.
    pub(crate) sweeps_alone: u64,
    /// The jumps that `auto` follows before it judges them: in any grid, and in one so small
    /// that all of its jumps can be kept for the next query.
    pub(crate) jump_trial: u64,
    pub(crate) small_jump_trial: u64,
    /// With fewer cells scanned for each jump, `sweep` is faster.
    pub(crate) least_jump: u64,
    /// The arcs of a route that a worker spells out at a time.
    pub(crate) arcs_per_part: usize,
    /// The states of a user's space that make waking one more worker worthwhile.
    pub(crate) states_per_worker: usize,
    /// The most states that a worker takes from a level at a time.
    pub(crate) states_per_take: usize,
}

impl Tuning {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            threads,
            cores: num_cpus::get(),
            isa: Isa::best(),
            is_simulated: false,
            burst: 64,
            tile_burst: 256,
            least_stack: 2,
            least_tree_stack: 16,
            policy: Policy::default(),
            bursts_alone: 64,
            narrow_turn: 1 << 12,
            runway: 10,
            wide_level: 64,
            cells_per_window: 16,
            windows_per_take: 8,
            windows_per_worker: 6,
            beam: 12,
            guessing_workers: 4,
            first_stride: 16,
            shared_round: 1 << 10,
            tasks_per_worker: 16,
            long_path: 1 << 14,
            block_side: None,
            blocks_per_worker: 4,
            first_turn: 64,
            graph_eighths: 32,
            spare_bytes: 32 << 10,
            first_handover: 1 << 15,
            dense_share: 32,
            least_handover_grid: 1 << 19,
            field_batch: 1 << 16,
            stripe_cells: 1 << 18,
            field_cell_nanos: 2,
            sweep_block: 8,
            sweep_lead: 128,
            sweeps_alone: 8,
            jump_trial: 1 << 15,
            small_jump_trial: 1 << 18,
            least_jump: 24,
            arcs_per_part: 512,
            states_per_worker: 64,
            states_per_take: 1 << 11,
        }
    }

    /// For virtual workers. Every instruction set takes tasks in one order, but a run that is to repeat
    /// on any machine need not rest on that.
    pub(crate) fn simulated(self, workers: usize) -> Self {
        Self { threads: workers, cores: workers, isa: Isa::PORTABLE, is_simulated: true, ..self }
    }

    /// How a race on all the workers shares its tasks.
    pub(crate) fn sharing(&self) -> Sharing {
        let (workers, cores) = (self.threads, self.cores);
        Sharing { workers, cores, least: self.least_stack, policy: self.policy }
    }

    /// Shares everything at once, so that a tiny maze reaches every protocol.
    #[cfg(test)]
    pub(crate) fn eager(threads: usize) -> Self {
        Self {
            cores: threads,
            burst: 1,
            tile_burst: 4,
            bursts_alone: 0,
            narrow_turn: 1,
            runway: 1 + threads % 2,
            wide_level: 2,
            cells_per_window: 2,
            windows_per_take: 1,
            windows_per_worker: 1,
            beam: 3,
            guessing_workers: 2,
            first_stride: 8,
            shared_round: 0,
            least_tree_stack: 2,
            tasks_per_worker: 2,
            long_path: 1,
            block_side: Some(48),
            blocks_per_worker: 1,
            first_turn: 2,
            spare_bytes: 1 << 20,
            first_handover: 256,
            dense_share: 64,
            least_handover_grid: 0,
            field_batch: 2,
            stripe_cells: 1,
            sweep_block: 1 + threads % 2,
            sweep_lead: 1,
            sweeps_alone: 0,
            jump_trial: 16,
            small_jump_trial: 16,
            least_jump: 4,
            arcs_per_part: 2,
            states_per_worker: 1,
            states_per_take: 2,
            ..Self::new(threads)
        }
    }

    /// The workers for searches that meet after every round, where one without a core only delays
    /// the others.
    pub(crate) fn in_step(&self) -> usize {
        self.threads.min(self.cores)
    }
}
