//! Colour marks that point out the ways in and out of a maze, rather than places on open ground.
//!
//! People draw a dot or an arrow on a gap, just inside it, or in the margin beside it. Either way
//! the path is meant to go through the maze, and the margin must be blocked.

use super::cells::Cells;
use super::outer_wall::OuterWall;
use super::{EndSource, Ends};
use crate::Point;

/// A mark within the wall is at a gap if it is no more than this many of the gap's widths from it.
const NEAR_WIDTHS: u64 = 2;

/// If both marks are at gaps: the outer wall, and the ends within it. A mark that lies wholly in
/// the margin stands for the nearer gap. Fails if both do so and the gaps cannot be told.
pub(super) fn at_gaps(
    grid: &impl Cells,
    marks: [&Ends; 2],
) -> Result<Option<(OuterWall, [Ends; 2])>, String> {
    let painted = marks.iter().all(|mark| mark.source == EndSource::Marker);
    let Some(wall) = painted.then(|| OuterWall::find(grid)).flatten() else { return Ok(None) };
    let wall = wall.framed(grid).unwrap_or(wall);
    let mut ends = marks.map(Ends::clone);
    ends.iter_mut().for_each(|end| end.cells.retain(|&cell| wall.encloses(cell)));
    let outside = [0, 1].map(|i| ends[i].cells.is_empty());
    let in_margin = [0, 1].map(|i| ends[i].cells.len() < marks[i].cells.len());
    if in_margin == [true; 2] && outside == [false; 2] {
        return Ok(Some((wall, ends)));
    }
    let gaps = match wall.two_gaps() {
        Ok(gaps) => gaps,
        Err(why) if in_margin == [true; 2] && wall.gap_count() > 2 => {
            return Err(format!("the marks lie outside the maze, and {why}"));
        }
        // There is no way through, or a mark lies within.
        Err(_) => return Ok(None),
    };
    let apart = marks.map(|mark| gaps.each_ref().map(|gap| distance(&mark.cells, gap)));
    let nearer = apart.map(|[first, second]| usize::from(second < first));
    if nearer[0] == nearer[1] && in_margin == [true; 2] {
        return Err("the marks lie outside the maze, nearest to the same gap".into());
    }
    let at_gap = |i: usize| {
        in_margin[i] || apart[i][nearer[i]] <= NEAR_WIDTHS * gaps[nearer[i]].len() as u64
    };
    if nearer[0] == nearer[1] || !at_gap(0) || !at_gap(1) {
        return Ok(None);
    }
    for i in (0..2).filter(|&i| outside[i]) {
        ends[i] = Ends { cells: gaps[nearer[i]].clone(), source: EndSource::Gap };
    }
    Ok(Some((wall, ends)))
}

/// The fewest steps from the mark to the middle of the gap, were there no walls.
fn distance(mark: &[Point], gap: &[Point]) -> u64 {
    let middle = gap[gap.len() / 2];
    let steps = |cell: &Point| cell.x.abs_diff(middle.x) + cell.y.abs_diff(middle.y);
    mark.iter().map(steps).min().unwrap_or(u64::MAX)
}
