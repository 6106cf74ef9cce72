//! A path as a few straight lines.

use super::Path;
use super::sight::Line;
use crate::{Error, Grid, Point};

/// A cell at which a path turns or ends, and what the path costs up to it as a line, on each of two maps.
#[derive(Clone, Copy)]
struct Turn {
    cell: Point,
    costs: [f64; 2],
}

impl Path {
    /// The few cells of this path, both ends among them, between whose centres straight lines stay in
    /// open cells. A line passes exactly through a corner only as the path's corner rule allows, which
    /// with four moves is `strict`. No waypoint could be left out.
    ///
    /// The lines are never longer than the path. On a cost map they are never dearer, where a line
    /// or a step pays each cell for the length inside it, as [`StepCost::Mean`](crate::StepCost) does.
    ///
    /// The path must be [legal](Self::verify) on the grid. It fails if the path leaves the grid.
    ///
    /// ```
    /// use mazerace::{Grid, Point, Query, Solver};
    /// let grid = Grid::from_open_fn(40, 30, |_| true)?;
    /// let (start, exit) = (Point::new(0, 0), Point::new(39, 20));
    /// let outcome = Solver::new().solve(&grid, &Query::new(start, exit))?;
    /// assert_eq!(outcome.path().unwrap().waypoints(&grid)?, [start, exit]);
    /// # Ok::<(), mazerace::Error>(())
    /// ```
    pub fn waypoints(&self, grid: &Grid) -> Result<Vec<Point>, Error> {
        self.waypoints_also_on(grid, None)
    }

    /// As [`waypoints`](Self::waypoints), with lines that are no dearer on another map of the same size.
    pub(crate) fn waypoints_also_on(
        &self,
        grid: &Grid,
        other: Option<&Grid>,
    ) -> Result<Vec<Point>, Error> {
        let maps = [Some(grid), other].map(|map| map.filter(|map| map.has_costs()));
        let turns = self.turns(grid, maps)?;
        let corners = self.movement.corners().unwrap_or_default();
        let sees = |from: Turn, to: Turn| {
            let line = Line::new(from.cell, to.cell);
            // A difference of two long sums is rounded.
            let most = |index: usize| (to.costs[index] - from.costs[index]) * (1.0 + 1e-9);
            let is_cheap =
                |index: usize| maps[index].is_none_or(|map| line.cost(map) <= most(index));
            line.is_clear(grid, corners) && is_cheap(0) && is_cheap(1)
        };
        let (mut kept, mut here) = (vec![turns[0]], 0);
        while here + 1 < turns.len() {
            // It looks ever further ahead, and then halves the gap to the first turn that it cannot see.
            let (mut seen, mut hidden, mut stride) = (here + 1, turns.len(), 1);
            while hidden - seen > 1 {
                let next = if hidden == turns.len() {
                    (seen + stride).min(hidden - 1)
                } else {
                    seen.midpoint(hidden)
                };
                if sees(turns[here], turns[next]) {
                    (seen, stride) = (next, 4 * stride);
                } else {
                    hidden = next;
                }
            }
            here = seen;
            while let [.., before, _] = kept[..]
                && sees(before, turns[here])
            {
                kept.pop();
            }
            kept.push(turns[here]);
        }
        Ok(kept.into_iter().map(|turn| turn.cell).collect())
    }

    fn turns(&self, grid: &Grid, maps: [Option<&Grid>; 2]) -> Result<Vec<Turn>, Error> {
        let (mut turns, mut cell, mut last) = (Vec::new(), self.start, None);
        self.headings().for_each(|heading| {
            if last.replace(heading) != Some(heading) {
                turns.push(Turn { cell, costs: [0.0; 2] });
            }
            cell = heading.leads_from(cell);
        });
        turns.push(Turn { cell, costs: [0.0; 2] });
        turns.iter().try_for_each(|turn| grid.require("path's cell", turn.cell))?;
        for (which, map) in maps.into_iter().enumerate() {
            let Some(map) = map else { continue };
            for index in 1..turns.len() {
                let before = turns[index - 1];
                let line = Line::new(before.cell, turns[index].cell);
                turns[index].costs[which] = before.costs[which] + line.cost(map);
            }
        }
        Ok(turns)
    }
}
