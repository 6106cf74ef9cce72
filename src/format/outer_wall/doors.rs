//! The gaps along an outline, and which of them are doors.

use std::mem::take;

use super::regions::Regions;
use super::silhouette::Pieces;
use super::{Bounds, OuterWall, Outline};
use crate::format::MOST_END_CELLS;
use crate::format::cells::Cells;
use crate::{Direction, Point};

/// An outline with more gaps is no wall, and listing them would take more memory than a strip's grid.
const COUNTLESS_GAPS: usize = 1 << 14;

/// The cells of a gap, clockwise.
pub(super) type Gap = Vec<Point>;

/// The usual width of the corridors within `area`, from lines that run out from its middle, and
/// whether those lines cross corridors enough for a maze.
pub(in crate::format) fn corridor_width(grid: &dyn Cells, area: Bounds) -> (u64, bool) {
    const RUNS_ON_A_LINE: usize = 8;
    let mut runs = Vec::new();
    for eighth in 1..8 {
        let x = area.first.x + area.width() * eighth / 8;
        let y = area.first.y + area.height() * eighth / 8;
        let (in_row, in_column) = (Point::new(area.middle().x, y), Point::new(x, area.middle().y));
        for (mut cell, way) in [in_row, in_column].repeat(2).into_iter().zip(Direction::ALL) {
            let (mut run, enough) = (None, runs.len() + RUNS_ON_A_LINE);
            while area.contains(cell) && runs.len() < enough {
                match grid.is_open(cell) {
                    true => run = run.map(|run| run + 1),
                    false => runs.extend(run.replace(0).filter(|&run| run > 0)),
                }
                cell = cell.step(way);
            }
        }
    }
    // Lines that run along a corridor make the longer runs.
    runs.sort_unstable();
    let width = runs.get(runs.len() / 3).copied().unwrap_or(area.width().min(area.height()) / 3);
    (width.max(1), runs.len() >= 20)
}

/// The most cells that a door is expected to have, in a maze with corridors this wide.
pub(super) fn widest_door(corridor: u64) -> u64 {
    2 * corridor + 2
}

/// The runs of open cells along the outline, and its length. Something small in a gap, such as an
/// arrow, does not part it. None if the gaps are too wide or too many to be ends.
pub(super) fn gaps(grid: &dyn Cells, outline: &Outline, corridor: u64) -> Option<(Vec<Gap>, u64)> {
    let mut pieces = Pieces::new(grid, outline.bounds(), 4 * corridor);
    let (mut gaps, mut gap) = (Vec::<Gap>::new(), Vec::new());
    let (mut length, mut open, mut walled, mut last_wall) = (0, 0, 0, None);
    for cell in outline.border() {
        length += 1;
        if !grid.is_open(cell) {
            (walled, last_wall) = (walled + 1, Some(cell));
            continue;
        }
        if let Some(wall) = last_wall.take()
            && (gap.is_empty() || walled >= corridor || pieces.is_large(wall))
        {
            gaps.push(take(&mut gap));
        }
        gap.push(cell);
        (open, walled) = (open + 1, 0);
        if open > MOST_END_CELLS || gaps.len() > COUNTLESS_GAPS {
            return None;
        }
    }
    // The first gap may be the rest of the last.
    if let Some(first) = gaps.first_mut().filter(|_| last_wall.is_none()) {
        gap.append(first);
    }
    gaps.push(gap);
    gaps.retain(|gap| !gap.is_empty());
    Some((gaps, length))
}

/// The wall along an outline, with the gaps that are doors told from the others.
///
/// A door leads into the main open region. Other gaps are rounded corners, slivers along a curve,
/// and notches. But a maze with no path may have a door to a closed room, which counts if it is the
/// second of two.
pub(super) fn sort_out(
    grid: &dyn Cells,
    outline: Outline,
    gaps: Vec<Gap>,
    length: u64,
    corridor: u64,
) -> OuterWall {
    let widest = widest_door(corridor);
    let mut regions = Regions::new(grid, &outline, corridor);
    let behind: Vec<usize> = gaps.iter().map(|gap| regions.behind(gap)).collect();
    let mut entrances = vec![0; regions.sizes.len()];
    behind.iter().for_each(|&region| entrances[region] += 1);
    let largest = regions.sizes.iter().copied().max().unwrap_or(0);

    let (mut doors, mut rooms, mut notches) = (Vec::new(), Vec::new(), Vec::new());
    // The cells with no wall on or just behind them.
    let mut unwalled = 0;
    for (gap, region) in gaps.into_iter().zip(behind) {
        let (width, size) = (gap.len() as u64, regions.sizes[region]);
        let is_deep = size >= width * width.min(corridor);
        let is_main =
            entrances[region] > 1 || 2 * size >= largest && is_deep && regions.is_main(region);
        if is_main || width > widest && is_deep {
            unwalled += width;
        }
        if is_main {
            doors.push(gap);
        } else if is_deep
            && width <= widest
            && !gap.iter().any(|cell| outline.corners().contains(cell))
        {
            rooms.push(gap);
        } else {
            notches.push(gap);
        }
    }
    if doors.len() + rooms.len() <= 2 {
        doors.append(&mut rooms);
    }
    let notches = notches.into_iter().chain(rooms).filter_map(Bounds::round).collect();
    OuterWall { outline, doors, notches, length, unwalled }
}
