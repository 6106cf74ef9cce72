//! Reducing one block of a maze to a small graph with the same distances between its terminals.
//!
//! It is a pure function of the block's cells, so blocks can go to any worker in any order:
//! [`slices`] thins the cells, [`rows`] finds the nodes among those that are left, [`trace`] walks the
//! corridors between them, and [`graph`] keeps what leads somewhere.

mod graph;
mod plan;
mod rows;
mod slices;
mod trace;

pub(crate) use graph::{Graph, NODE_BITS};
pub(crate) use plan::{Frame, Plan};

use crate::Point;
use crate::simd::{Isa, Kernel, Vector};
use graph::{Builder, MOST_NODES};
use rows::Rows;
use slices::{Pins, Remains, Slices};
use trace::Trace;

/// Four sweeps take as long as walking one cell in so many.
const CELLS_PER_STEP: u64 = 96;
/// A square of open cells leaves a node, which takes as long as so many steps.
const STEPS_PER_SQUARE: u64 = 64;
/// Wearing down a long open stretch takes hundreds of rounds of sweeps, and it may have few nodes as
/// it is. So after so many rounds, a block with one node in so many words is left as it is.
const FIRST_ROUNDS: u64 = 24;
const WORDS_PER_NODE: u64 = 4;

/// The work that a block took.
#[derive(Default, Clone, Copy)]
pub(crate) struct Effort {
    /// The block's open cells, less those of the lines that it shares with later blocks.
    pub(crate) cells: u64,
    /// The words of a row of bits that were read, and those that were swept.
    pub(crate) words: u64,
    pub(crate) swept: u64,
    pub(crate) steps: u64,
    pub(crate) nodes: u64,
}

/// One worker's memory for reducing blocks.
pub(crate) struct Reducer {
    rows: Rows,
    slices: Slices,
    trace: Trace,
    builder: Builder,
}

impl Reducer {
    pub(crate) fn new(plan: &Plan) -> Self {
        let (words, height) = plan.room();
        let slices = Slices::new(words, height);
        let rows = Rows::new(words, slices.words());
        Self { rows, slices, trace: Trace::default(), builder: Builder::default() }
    }

    /// Walls, in which to put the cells that a frame reads, and the words in a row of them.
    pub(crate) fn blank(&mut self) -> (&mut [u64], usize) {
        let words = self.rows.words;
        let rows = self.rows.inner();
        rows.fill(0);
        (rows, words)
    }

    /// Reduces the cells that were put in [`blank`](Self::blank). `ends` are those that the frame
    /// reads. There is no graph if it would have more than `most_nodes` on the way.
    pub(crate) fn reduce(
        &mut self,
        isa: Isa,
        frame: &Frame,
        ends: &[Point],
        most_nodes: usize,
    ) -> (Option<Graph>, Effort) {
        let origin = frame.origin();
        let ends: Vec<_> = ends
            .iter()
            .map(|end| [end.x - origin.x, end.y - origin.y].map(|at| at as usize))
            .collect();
        isa.run(Reduce {
            reducer: self,
            frame,
            ends: &ends,
            most_nodes: most_nodes.min(MOST_NODES),
        })
    }
}

struct Reduce<'a> {
    reducer: &'a mut Reducer,
    frame: &'a Frame,
    ends: &'a [[usize; 2]],
    most_nodes: usize,
}

impl Kernel for Reduce<'_> {
    type Output = (Option<Graph>, Effort);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { reducer: Reducer { rows, slices, trace, builder }, frame, ends, most_nodes } =
            self;
        let Frame { columns: across, rows: down } = frame;
        let (origin, [left, right], [top, bottom]) = (frame.origin(), across.local(), down.local());
        let (counted_columns, counted_rows) = (across.counted(), down.counted());
        let cells = rows.count(
            counted_columns.start - origin.x..counted_columns.end - origin.x,
            top..(counted_rows.end - origin.y) as usize,
        );
        let mut effort = Effort { cells, words: slices.words() as u64, ..Effort::default() };
        let lines = |at: [usize; 2], is_line: [bool; 2]| -> Vec<usize> {
            at.into_iter().zip(is_line).filter_map(|(at, is_line)| is_line.then_some(at)).collect()
        };

        // A dead end is one for every block, so those in the halo and on the lines go too.
        slices.load::<V>(rows.inner());
        let rim_columns = lines([0, across.read_len() - 1], across.lines);
        let rim_rows = lines([0, down.read_len() - 1], down.lines);
        slices.pin::<V>(Pins { columns: &rim_columns, rows: &rim_rows, cells: ends });
        let mut remains = thin::<V, false>(slices, u64::MAX, &mut effort);
        slices.clip::<V>(left..=right, top..=bottom);
        // Two blocks might wear a wide corridor down to different lines, so they share none of that.
        let is_wide = |remains: Option<Remains>| remains.is_none_or(|remains| remains.squares > 0);
        if is_wide(remains) {
            let (line_columns, line_rows) =
                (lines([left, right], across.lines), lines([top, bottom], down.lines));
            slices.pin::<V>(Pins { columns: &line_columns, rows: &line_rows, cells: ends });
        }
        for rounds in [FIRST_ROUNDS, u64::MAX] {
            if is_wide(remains) {
                remains = thin::<V, true>(slices, rounds, &mut effort);
            }
            slices.unload::<V>(rows.inner());
            rows.survey(frame, ends, is_wide(remains));
            if remains.is_some() || rows.count_nodes() * WORDS_PER_NODE <= effort.words {
                break;
            }
            slices.load::<V>(rows.inner());
        }

        let graph = match trace.list_nodes(rows, most_nodes) {
            Some(()) => {
                trace.walk(rows, frame);
                (effort.steps, effort.nodes) = (trace.steps, trace.places.len() as u64);
                Some(builder.build(trace, rows, frame))
            }
            None => None,
        };
        (graph, effort)
    }
}

/// Thins for as long as that saves more walking than it costs. None if it still does after so many rounds.
#[inline(always)]
fn thin<V: Vector, const CORNERS: bool>(
    slices: &mut Slices,
    rounds: u64,
    effort: &mut Effort,
) -> Option<Remains> {
    let steps = |remains: Remains| remains.cells + STEPS_PER_SQUARE * remains.squares;
    let mut before = slices.remains::<V>();
    for _ in 0..rounds {
        slices.thin::<V, CORNERS>();
        effort.swept += 4 * effort.words;
        let after = slices.remains::<V>();
        if (steps(before) - steps(after)) * CELLS_PER_STEP < 64 * effort.words {
            return Some(after);
        }
        before = after;
    }
    None
}
