//! The one list of knobs. Help, errors and docs/study.md all follow it.

use super::{Knob, Values};
use crate::Algorithm::{self, Auto, BiBfs, ParBfs, Race, RaceCells, Scout, Skeleton, Sweep, Tree};
use crate::sync::policy::{Amount, End, Share, Victim};

const RACES: &[Algorithm] = &[Race, RaceCells];
const STEALING: &[Algorithm] = &[Race, RaceCells, Tree];
const LEVELS: &[Algorithm] = &[ParBfs, BiBfs, Scout];

pub(super) const KNOBS: &[Knob] = &[
    Knob {
        name: "burst",
        meaning: "The tasks that a worker does between two chances to share. \
            A burst of tree is at least one generation of tasks",
        values: Values::Numbers(1, 1 << 16),
        default: "64, and 256 for tree and for race once it is shared",
        searches: STEALING,
        set: |tuning, tasks| (tuning.burst, tuning.tile_burst) = (tasks as usize, tasks as usize),
    },
    Knob {
        name: "alone",
        meaning: "The bursts that worker 0 does before it calls the others",
        values: Values::Numbers(0, 1 << 30),
        default: "64",
        searches: RACES,
        set: |tuning, bursts| tuning.bursts_alone = bursts,
    },
    Knob {
        name: "share",
        meaning: "When a worker offers tasks: if another is idle and the last offer was taken, \
            or after every burst, with up to 1,024 offers waiting, or fewer large ones",
        values: Values::Words(&["idle", "always"]),
        default: "idle",
        searches: STEALING,
        set: |tuning, word| tuning.policy.share = [Share::WhenIdle, Share::Always][word as usize],
    },
    Knob {
        name: "least-stack",
        meaning: "The fewest tasks that a worker must hold to offer any",
        values: Values::Numbers(2, 1 << 20),
        default: "2, and 16 for tree",
        searches: STEALING,
        set: |tuning, tasks| {
            (tuning.least_stack, tuning.least_tree_stack) = (tasks as usize, tasks as usize);
        },
    },
    Knob {
        name: "amount",
        meaning: "How much one steal takes: half of the victim's tasks, up to 4,096, or one",
        values: Values::Words(&["half", "one"]),
        default: "half",
        searches: STEALING,
        set: |tuning, word| tuning.policy.amount = [Amount::Half, Amount::One][word as usize],
    },
    Knob {
        name: "end",
        meaning: "Which of the victim's tasks a steal takes. \
            When half are taken from the oldest, the newest fill their place",
        values: Values::Words(&["oldest", "newest"]),
        default: "oldest",
        searches: STEALING,
        set: |tuning, word| tuning.policy.end = [End::Oldest, End::Newest][word as usize],
    },
    Knob {
        name: "victim",
        meaning: "Whom a thief asks first: the next worker, any, or the last that it stole from. \
            It then asks the others in turn",
        values: Values::Words(&["next", "random", "last"]),
        default: "next",
        searches: STEALING,
        set: |tuning, word| {
            tuning.policy.victim = [Victim::Next, Victim::Random, Victim::Last][word as usize];
        },
    },
    Knob {
        name: "shared-round",
        meaning: "The tasks in a round that make it worth sharing the next. Rounds aim at twice that",
        values: Values::Numbers(0, 1 << 30),
        default: "1024",
        searches: &[Tree],
        set: |tuning, tasks| tuning.shared_round = tasks,
    },
    Knob {
        name: "wide-level",
        meaning: "The tiles in a level from which the frontier is kept as windows, which workers share",
        values: Values::Numbers(1, 1 << 30),
        default: "64",
        searches: LEVELS,
        set: |tuning, tiles| tuning.wide_level = tiles as usize,
    },
    Knob {
        name: "window-cells",
        meaning: "The mean cells that a window must find in a round, or levels turn narrow again",
        values: Values::Numbers(1, 1 << 12),
        default: "16",
        searches: LEVELS,
        set: |tuning, cells| tuning.cells_per_window = cells,
    },
    Knob {
        name: "worker-windows",
        meaning: "The windows that it takes to call one more worker",
        values: Values::Numbers(1, 1 << 20),
        default: "6",
        searches: LEVELS,
        set: |tuning, windows| tuning.windows_per_worker = windows as usize,
    },
    Knob {
        name: "take",
        meaning: "The most windows that a worker takes or steals at a time",
        values: Values::Numbers(1, 1 << 10),
        default: "8",
        searches: LEVELS,
        set: |tuning, windows| tuning.windows_per_take = windows as usize,
    },
    Knob {
        name: "beam",
        meaning: "The windows that the beam keeps",
        values: Values::Numbers(1, 1 << 12),
        default: "12",
        searches: &[Scout],
        set: |tuning, windows| tuning.beam = windows as usize,
    },
    Knob {
        name: "block-side",
        meaning: "The side of a block, in cells",
        values: Values::Numbers(128, 1 << 10),
        default: "512 or 1024, to suit the maze, the ends and the workers",
        searches: &[Skeleton],
        set: |tuning, cells| tuning.block_side = Some(cells),
    },
    Knob {
        name: "handover",
        meaning: "The cells that are visited before a thin frontier may be given up for skeleton, \
            in a grid of 524,288 cells or more",
        values: Values::Numbers(1, 1 << 40),
        default: "32768",
        searches: &[Auto],
        set: |tuning, cells| tuning.first_handover = cells,
    },
    Knob {
        name: "sweep-block",
        meaning: "The side of a worker's block, in tiles",
        // Blocks of one tile would take more than the search is estimated to.
        values: Values::Numbers(2, 8),
        default: "8",
        searches: &[Sweep],
        set: |tuning, tiles| tuning.sweep_block = tiles as usize,
    },
    Knob {
        name: "sweep-lead",
        meaning: "How far a block may run ahead of the next, in steps of a typical cost",
        values: Values::Numbers(1, 1 << 20),
        default: "128",
        searches: &[Sweep],
        set: |tuning, steps| tuning.sweep_lead = steps,
    },
];
