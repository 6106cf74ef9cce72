//! Trying outlines for the outer wall.
//!
//! An outer wall is an outline along most of which wall runs. Three are tried: the box round all
//! the walls, which fits most mazes and costs only its perimeter; the convex hull of the large
//! walls, for a maze that is round, tilted or captioned; and that hull drawn into its bays.

use std::iter::successors;

use super::doors::{self, Gap};
use super::regions::Regions;
use super::silhouette::Pieces;
use super::{Bounds, OuterWall, Outline, outline};
use crate::format::cells::Cells;
use crate::{Direction, Point};

/// A box with more gaps than this is the edge of a field of obstacles, and holds no maze.
const MOST_GAPS: usize = 256;
/// A narrower hull is mostly wall by chance, since all its corners are.
const NARROWEST_HULL: u64 = 12;
/// How many cells of a silhouette are enough to follow its bays.
const BAY_POINTS: usize = 8192;

pub(super) struct Survey<'a> {
    grid: &'a dyn Cells,
    /// The usual width of a corridor.
    corridor: u64,
    /// Whether there are walls enough to make corridors, and not just a few obstacles.
    has_corridors: bool,
    /// Whether a gap may be a blur or a rounded corner, and not be meant.
    is_blurred: bool,
}

impl<'a> Survey<'a> {
    /// `walls` is the box round the walls to be surveyed.
    pub(super) fn new(grid: &'a dyn Cells, walls: Bounds, picture: bool) -> Self {
        let (corridor, has_corridors) = doors::corridor_width(grid, walls);
        Self { grid, corridor, has_corridors, is_blurred: picture && corridor > 1 }
    }

    pub(super) fn outer_wall(&self, walls: Bounds) -> Option<OuterWall> {
        let (gaps, length) = self.gaps_of_box(walls)?;
        let fills_grid = walls == Bounds::of_grid(self.grid);
        let is_field = fills_grid && gaps.len() > MOST_GAPS;
        let boxed =
            self.boxed(walls, gaps, length).filter(|wall| fills_grid || wall.is_convincing());
        let lacks_margin = || fills_grid && !self.is_blurred && !self.has_clearing(walls);
        if is_field || boxed.as_ref().is_some_and(|wall| self.is_snug(wall)) || lacks_margin() {
            return boxed;
        }
        self.shaped(walls).or(boxed)
    }

    /// Whether the ground anywhere along the edge is wider than a corridor. If not, what lies there is
    /// the corridors of a maze that has no wall on that side.
    fn has_clearing(&self, area: Bounds) -> bool {
        let is_clear = |cell: Point| {
            let side = |at: u64, last: u64| {
                at.min(last.saturating_sub(self.corridor))..=last.min(at + self.corridor)
            };
            let is_open =
                |y| side(cell.x, area.last.x).all(|x| self.grid.is_open(Point::new(x, y)));
            side(cell.y, area.last.y).all(is_open)
        };
        Outline::from(area).border().step_by(self.corridor as usize).any(is_clear)
    }

    /// Whether the wall is solid, and has no gap so wide that it may be a bay.
    fn is_snug(&self, wall: &OuterWall) -> bool {
        let is_narrow = |door: &Gap| door.len() as u64 <= doors::widest_door(self.corridor);
        wall.is_solid() && wall.doors.iter().all(is_narrow)
    }

    fn gaps_of_box(&self, walls: Bounds) -> Option<(Vec<Gap>, u64)> {
        // A box with no inside is an obstacle.
        (walls.width() >= 3 && walls.height() >= 3)
            .then(|| doors::gaps(self.grid, &walls.into(), self.corridor))?
    }

    /// The wall along a box, if over half of that is wall.
    fn boxed(&self, walls: Bounds, gaps: Vec<Gap>, length: u64) -> Option<OuterWall> {
        let unwalled: u64 = gaps.iter().map(|gap| gap.len() as u64).sum();
        if 2 * unwalled >= length {
            return None;
        }
        let outline = Outline::from(walls);
        let wall = match self.is_blurred && gaps.len() <= MOST_GAPS {
            true => doors::sort_out(self.grid, outline, gaps, length, self.corridor),
            false => OuterWall { outline, doors: gaps, notches: Vec::new(), length, unwalled },
        };
        Some(OuterWall { unwalled, ..wall })
    }

    /// The wall round the large walls of `area`. Doors cut a wall into pieces, of which some may be
    /// as small as a picture beside the maze, so a few sizes are tried.
    fn shaped(&self, area: Bounds) -> Option<OuterWall> {
        let mut best: Option<OuterWall> = None;
        for parts in [3, 8] {
            let large = (area.width() + area.height()) / parts;
            if !Pieces::new(self.grid, area, large).has_large() {
                continue;
            }
            let mut pieces = Pieces::new(self.grid, area, large);
            let Some(coarse) = pieces.silhouette() else { break };
            let Some(core) = Bounds::round(coarse.iter().copied()) else { continue };
            let near = core.grown(2 * self.corridor).within(area);
            let finer = || Pieces::new(self.grid, near, 3 * self.corridor + 3).silhouette();
            let fine = pieces.into_met_small().then(finer).flatten().filter(|fine| *fine != coarse);
            for cells in fine.into_iter().chain([coarse]) {
                let walls = best.into_iter().chain(self.round(&cells));
                best = walls.min_by_key(|wall| (wall.doors.len() != 2, wall.unwalled));
                if best.as_ref().is_some_and(OuterWall::is_plain) {
                    return best;
                }
            }
        }
        best
    }

    /// The wall along the box or the hull of a silhouette.
    fn round(&self, cells: &[Point]) -> Option<OuterWall> {
        let bounds = Bounds::round(cells.iter().copied())?;
        let (gaps, length) = self.gaps_of_box(bounds)?;
        let boxed = self.boxed(bounds, gaps, length).filter(OuterWall::is_solid);
        let is_roomy = bounds.width().min(bounds.height()) >= NARROWEST_HULL.max(4 * self.corridor);
        if !self.has_corridors || !is_roomy || boxed.as_ref().is_some_and(|wall| self.is_snug(wall))
        {
            return boxed;
        }
        let some: Vec<Point> =
            cells.iter().copied().step_by(cells.len() / BAY_POINTS + 1).collect();
        let hull = Outline::hull(cells)?;
        let [dug, hull] =
            [hull.dug(|edge| self.dig(edge, &some, bounds)), Some(hull)].map(|outline| {
                let fits = |wall: &OuterWall| {
                    wall.is_firm() && wall.is_convincing() && self.holds_maze(&wall.outline)
                };
                self.along(outline?).filter(fits)
            });
        let hull = boxed.or(hull);
        // What opens on many corridors is a wide door, and no bay.
        let most_doors = hull.as_ref().map_or(usize::MAX, |hull| hull.doors.len().max(2));
        dug.filter(|dug| dug.is_solid() && dug.doors.len() <= most_doors).or(hull)
    }

    /// If the edge spans more open ground than a door does, the wall cell to draw it in to: of those
    /// in sight from there, the one that sees the edge under the widest angle.
    fn dig(&self, edge: [Point; 2], silhouette: &[Point], area: Bounds) -> Option<Point> {
        const TRIES: usize = 32;
        let cells: Vec<Point> = outline::edge_cells(edge).collect();
        let mut runs = cells.split(|&cell| !self.grid.is_open(cell));
        let mouth = runs.find(|run| run.len() as u64 > doors::widest_door(self.corridor))?;
        let middle = mouth[mouth.len() / 2];
        // The sides of a bay need not show in the silhouette.
        let sides = Direction::ALL.into_iter().filter_map(|way| {
            let ray = successors(Some(middle), |cell| Some(cell.step(way)));
            ray.take_while(|&cell| area.contains(cell)).find(|&cell| !self.grid.is_open(cell))
        });
        let rated = |cell| Some((outline::cotangent(edge, cell)?, cell));
        let by_angle = |a: &(f64, Point), b: &(f64, Point)| a.0.total_cmp(&b.0);
        let mut far: Vec<(f64, Point)> = silhouette.iter().copied().filter_map(rated).collect();
        if far.len() > TRIES {
            far.select_nth_unstable_by(TRIES, by_angle);
        }
        let is_in_sight = |&(_, cell): &(f64, Point)| {
            outline::edge_cells([middle, cell]).all(|on_way| self.grid.is_open(on_way))
        };
        let in_sight = far.into_iter().take(TRIES).filter(is_in_sight);
        sides.filter_map(rated).chain(in_sight).min_by(by_angle).map(|(_, cell)| cell)
    }

    pub(super) fn along(&self, outline: Outline) -> Option<OuterWall> {
        let (gaps, length) = doors::gaps(self.grid, &outline, self.corridor)?;
        Some(doors::sort_out(self.grid, outline, gaps, length, self.corridor))
    }

    /// Whether, by a sample, a quarter of what the outline holds is open, and most of that in large
    /// regions. Otherwise it holds an obstacle, or a heap of them.
    fn holds_maze(&self, outline: &Outline) -> bool {
        let inside: Vec<Point> =
            outline.bounds().sample(256).filter(|&cell| outline.contains(cell)).collect();
        let open: Vec<Point> =
            inside.iter().copied().filter(|&cell| self.grid.is_open(cell)).collect();
        4 * open.len() >= inside.len()
            && Regions::new(self.grid, outline, self.corridor).are_mostly_main(&open)
    }
}
