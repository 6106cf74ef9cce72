//! A beam: BFS levels that keep only the windows nearest to the exit.

use super::side::Side;
use super::wide::Focus;
use super::window::Extent;
use crate::Point;
use crate::engine::{Context, Ends, Halt, Handover, Observer, Problem};

/// The turns of narrow levels after which a maze is taken to be corridors, not open country.
const NARROW_TURNS: u64 = 48;
/// The turns in a row after which another search is asked to take over.
const NARROW_IN_A_ROW: u64 = 16;

/// The length of some path, if the beam finds one without straying far from the straight line.
pub(in crate::search) fn some_length<O: Observer>(
    problem: &Problem,
    context: &mut Context<O>,
    [start, exit]: [Point; 2],
    handover: Handover<O>,
) -> Result<Option<u64>, Halt> {
    let layout = problem.grid.layout();
    let (exits, target) = (Ends::new(layout, &[exit]), Extent::of(&[exit]));
    let [ahead, behind, marks] = [0, 1, 2].map(|plane| context.plane(plane));
    let mut side = Side::new(problem, 0, &[start], [ahead, behind, marks], Some(&exits));
    Side::new(problem, 1, &[exit], [behind, ahead, marks], None).set_out(context, &exits)?;
    side.focus = Focus::Beam { target, windows: context.tuning.beam };

    let mut meeting = side.set_out(context, &Ends::new(layout, &[start]))?;
    let (mut narrow_turns, mut in_a_row) = (0, 0);
    while meeting.is_none() {
        problem.limits.check()?;
        let (level, nearest) = (side.level(), side.nearest(target));
        narrow_turns += u64::from(nearest.is_none());
        in_a_row = if nearest.is_none() { in_a_row + 1 } else { 0 };
        // Narrow levels do not tell how far is left, so they are allowed twice the steps.
        let strayed =
            nearest.map_or(level / 2, |left| level - level / 6 + left) > start.distance(exit);
        let is_corridors = narrow_turns > NARROW_TURNS + level / 256
            || in_a_row > NARROW_IN_A_ROW && handover(context);
        if strayed || side.width() == 0 || is_corridors {
            return Ok(None);
        }
        meeting = side.advance(context, target)?;
    }
    Ok(Some(side.level()))
}
