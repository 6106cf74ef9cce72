//! A beam: BFS levels that keep only the windows nearest to the exit.

use super::place::Extent;
use super::side::Side;
use super::wide::Focus;
use crate::Point;
use crate::engine::{Context, Ends, Halt, Handover, Observer, Problem};

/// The turns of narrow levels after which a maze is taken to be corridors, not open country.
const NARROW_TURNS: u64 = 48;
/// The turns in a row after which another search is asked to take over.
const NARROW_IN_A_ROW: u64 = 16;

/// A guess comes after one part in so many of the way, and allows one step more in so many.
const SAMPLE: u64 = 16;
const ALLOWANCE: u64 = 256;

#[derive(Clone, Copy)]
pub(in crate::search) enum Length {
    /// There is a path of at most so many steps.
    Known(u64),
    Guessed(u64),
}

/// The length of some path, if the beam finds one without straying far from the straight line. If it
/// `may_guess`, a beam that has kept to that line for a part of the way is taken to go on so.
pub(in crate::search) fn some_length<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    [start, exit]: [Point; 2],
    may_guess: bool,
    handover: Handover<O>,
) -> Result<Option<Length>, Halt> {
    let layout = problem.grid.layout();
    let (exits, target) = (Ends::new(layout, &[exit]), Extent::of(&[exit]));
    let [ahead, behind, marks] = [0, 1, 2].map(|plane| context.plane(plane));
    let mut side = Side::new(problem, 0, &[start], [ahead, behind, marks], Some(&exits));
    Side::new(problem, 1, &[exit], [behind, ahead, marks], None).set_out(context, &exits)?;
    side.focus = Focus::Beam { target, windows: context.tuning.beam };

    let mut meeting = side.set_out(context, &Ends::new(layout, &[start]))?;
    let straight = start.distance(exit);
    let (mut narrow_turns, mut in_a_row) = (0, 0);
    while meeting.is_none() {
        problem.limits.check()?;
        let (level, nearest) = (side.level(), side.nearest(target));
        narrow_turns += u64::from(nearest.is_none());
        in_a_row = if nearest.is_none() { in_a_row + 1 } else { 0 };
        // Narrow levels do not tell how far is left, so they are allowed twice the steps.
        let strayed = nearest.map_or(level / 2, |left| level - level / 6 + left) > straight;
        let is_corridors = narrow_turns > NARROW_TURNS + level / 256
            || in_a_row > NARROW_IN_A_ROW && handover(context);
        if strayed || side.width() == 0 || is_corridors {
            return Ok(None);
        }
        let is_straight = nearest.is_some_and(|left| level + left <= straight);
        if may_guess && is_straight && level >= straight / SAMPLE {
            return Ok(Some(Length::Guessed(straight + straight / ALLOWANCE)));
        }
        meeting = side.advance(context, target)?;
    }
    Ok(Some(Length::Known(side.level())))
}
