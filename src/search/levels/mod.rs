//! Level-synchronous breadth-first search over tiles, from one end or from both.
//!
//! A [`Side`] is a ball growing round its ends: a visited plane that holds exactly the cells of the
//! levels so far. It advances by [`narrow`] levels or by [`wide`] ones, and [`glide`]s along straight
//! corridors. Two balls that do not touch prove that the ends are further apart than the sum of their
//! radii, so the first cell in which they meet lies on a shortest path. A one-ended search is the same
//! with one ball left at radius 0.
//!
//! Neighbours differ in distance by exactly one, so bit 1 of the distance, the cell's *mark*, is
//! enough to tell the way back. The balls never overlap, so they share one plane of marks.

mod ball;
mod beam;
mod census;
mod corridor;
mod entrance;
mod glide;
mod lanes;
mod narrow;
mod place;
mod round;
mod side;
mod wide;
mod window;

use crate::engine::walk::halves;
use crate::engine::walk::marks::WalkBack;
use crate::engine::{Context, Ends, Halt, Handover, Observer, Problem, UNREACHABLE};
use crate::grid::layout::Patch;
use crate::grid::tile::CHESSBOARD;
use crate::{Grid, Path, Point};
use ball::mark_of;
pub(super) use beam::{Length, some_length};
use place::Extent;
use round::Fence;
use side::Side;
use wide::Focus;

/// A patch of a frontier, and those of the next level in a list that grows.
const PATCH_BYTES: u64 = 4 * size_of::<Patch>() as u64;

/// A cell of a thin frontier costs about as much as so many of a wide one. A search hands over only
/// once most of its time has gone on thin ones, since all that it has done is then lost.
const THIN_COST: u64 = 8;

/// Whether the levels have mostly glided, and so fast that a skeleton would not catch up.
fn outruns_skeleton(
    grid: &Grid,
    context: &Context<impl Observer>,
    thin_cells: u64,
    stamps: u64,
) -> bool {
    // The nanoseconds of each on one worker, with its part of the walk back.
    const THIN_CELL: u64 = 5;
    const STAMP: u64 = 10;
    const REDUCED_CELL: u64 = 2;
    const STARTING_AGAIN: u64 = 6_000_000;
    let spent = THIN_CELL * thin_cells + STAMP * stamps;
    let instead = STARTING_AGAIN + REDUCED_CELL * (thin_cells + context.glided);
    let workers = context.tuning.in_step() as u64;
    // Past this, too little of the grid is left to make up for beginning again.
    let is_far_on = context.glided / workers > grid.width() * grid.height() / 8;
    context.glided > thin_cells && (spent < instead / workers || is_far_on)
}

/// Which balls may grow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    FromStarts,
    FromBothEnds,
    /// From the starts, and only where a path of at most this many steps can run. If there is
    /// none so short, the exit counts as unreachable.
    Within(u64),
}

/// A shortest path.
pub(super) fn search(
    problem: &Problem,
    context: &mut Context<impl Observer>,
    growth: Growth,
) -> Result<Path, Halt> {
    Ok(search_while_wide(problem, context, growth, &mut |_| false)?.expect("it never hands over"))
}

/// A shortest path, or none if it handed over while its frontier was thin.
///
/// Marks need every level to be of one chessboard colour. So where starts have both colours, those
/// of the second colour set out one level late. A path from one of them that still arrives first is
/// shortest. One from an early start may be a step too long, which a second search settles.
pub(super) fn search_while_wide<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    growth: Growth,
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    let colour = problem.starts[0].colour();
    let (early, late): (Vec<Point>, Vec<Point>) =
        problem.starts.iter().partition(|start| start.colour() == colour);
    let within = if let Growth::Within(steps) = growth { steps } else { u64::MAX };
    let Some(path) = meet(problem, context, growth, [&early, &late], within, handover)? else {
        return Ok(None);
    };
    if late.is_empty() || path.start().colour() != colour || path.steps() == 0 {
        return Ok(Some(path));
    }
    context.start_again(problem)?;
    match meet(problem, context, growth, [&late, &[]], path.steps() - 1, &mut |_| false) {
        Ok(Some(shorter)) if shorter.steps() < path.steps() => Ok(Some(shorter)),
        Ok(_) | Err(UNREACHABLE) => Ok(Some(path)),
        Err(halt) => Err(halt),
    }
}

/// Grows the balls until they meet. With no path of at most `within` steps, the exits are unreachable.
fn meet<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    growth: Growth,
    [early, late]: [&[Point]; 2],
    within: u64,
    handover: Handover<O>,
) -> Result<Option<Path>, Halt> {
    let layout = problem.grid.layout();
    let [ahead, behind, marks] = [0, 1, 2].map(|plane| context.plane(plane));
    let one_colour = problem.exits.iter().all(|exit| exit.colour() == problem.exits[0].colour());
    let both_grow = growth == Growth::FromBothEnds && one_colour;
    let exits = Ends::new(layout, problem.exits);
    let mut sides = [
        Side::new(
            problem,
            0,
            &[early, late].concat(),
            [ahead, behind, marks],
            (!both_grow).then_some(&exits),
        ),
        Side::new(problem, 1, problem.exits, [behind, ahead, marks], None),
    ];

    if let Growth::Within(steps) = growth {
        // The walk back reads the neighbours of the path too, which may be two steps worse.
        sides[0].focus =
            Focus::Within(Fence { target: Extent::of(problem.exits), steps: steps + 2 });
    }

    let mut mover = 0;
    let mut thin_cells = 0;
    sides[1].set_out(context, &exits)?;
    let mut meeting = sides[0].set_out(context, &Ends::new(layout, early))?;
    if meeting.is_none() {
        meeting = sides[0].set_out(context, &Ends::new(layout, late))?;
    }
    let meeting: Patch = loop {
        if let Some(meeting) = meeting {
            break meeting;
        }
        problem.limits.check_at(context.visited)?;
        context.afford(PATCH_BYTES * (sides[0].width() + sides[1].width()) as u64)?;
        mover = usize::from(both_grow && sides[1].width() < sides[0].width());
        if sides[mover].width() == 0 || sides[0].level() + sides[1].level() - 1 > within {
            return Err(UNREACHABLE);
        }
        let (is_thin, before) = (sides[mover].is_thin(), context.visited - context.glided);
        if is_thin
            && thin_cells * THIN_COST >= before
            && !outruns_skeleton(
                problem.grid,
                context,
                thin_cells,
                sides[0].stamps + sides[1].stamps,
            )
            && handover(context)
        {
            return Ok(None);
        }
        let other = sides[1 - mover].extent();
        meeting = sides[mover].advance(context, other)?;
        thin_cells += if is_thin { context.visited - context.glided - before } else { 0 };
    };

    // The cell is in the level that the mover was claiming, and in the other side's last level.
    let distance = |side: usize| sides[side].level() - u64::from(side != mover);
    let (distances, isa) = ([distance(0), distance(1)], context.tuning.isa);
    // A job of rounds may run past the fence, and a path that it finds there need not be shortest.
    if distances[0] + distances[1] > within {
        return Err(UNREACHABLE);
    }
    halves::join(problem, context, distances, None, |half| {
        // The mark changes on the way down from an even level, whose cells have one colour.
        let level = distances[half];
        let is_even = (meeting.cells & CHESSBOARD != 0) == level.is_multiple_of(2);
        let rule = |_| [if is_even { CHESSBOARD } else { !CHESSBOARD }; 4];
        let (visited, marked) = ([ahead, behind][half].bits(), mark_of(level) != 0);
        isa.run(WalkBack { problem, visited, marks: marks.bits(), from: meeting, marked, rule })
    })
    .map(Some)
}
