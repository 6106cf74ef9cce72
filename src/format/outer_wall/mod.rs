//! The wall round a maze, of any shape, and its doors.

mod bounds;
mod doors;
mod outline;
mod regions;
mod silhouette;
mod survey;

use std::collections::HashSet;

pub(super) use bounds::Bounds;
pub(super) use doors::corridor_width;
pub(super) use outline::Outline;

use super::cells::Cells;
use crate::Message;
use crate::Point;
use crate::base::message::message;
use silhouette::Pieces;
use survey::Survey;

/// The doors that a message lists, and that a wall which is not solid may have.
const FEW_DOORS: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct OuterWall {
    pub(super) outline: Outline,
    /// The cells of each, clockwise.
    pub(super) doors: Vec<Vec<Point>>,
    /// The boxes round its other gaps, which lead nowhere.
    pub(super) notches: Vec<Bounds>,
    length: u64,
    unwalled: u64,
}

impl OuterWall {
    /// In a `picture`, a frame round a maze with two doors is no part of it.
    pub(super) fn find(grid: &dyn Cells, picture: bool) -> Option<Self> {
        let whole = Bounds::of_grid(grid);
        let walls = whole.of_walls(grid)?;
        let boxes = [Some(whole), (walls != whole).then_some(walls)];
        let unframed = boxes.into_iter().flatten().filter(|_| picture);
        let inner = unframed.filter_map(|bounds| bounds.unframed(grid)?.of_walls(grid));
        let within = |walls| Survey::new(grid, walls, picture).outer_wall(walls);
        inner.filter_map(within).find(Self::is_plain).or_else(|| within(walls))
    }

    /// The hull of all the walls, for a caller who insists on an outer wall.
    pub(super) fn assume(grid: &dyn Cells) -> Option<Self> {
        let walls = Bounds::of_grid(grid).of_walls(grid)?;
        let hull = Pieces::new(grid, walls, 0).silhouette().and_then(|cells| Outline::hull(&cells));
        Survey::new(grid, walls, true).along(hull.unwrap_or(walls.into()))
    }

    /// Whether, by a sample, the grid's own border is solid wall and no frame. There is then no
    /// margin, which is worth knowing without reading a whole border from a file.
    pub(super) fn is_border_of(grid: &dyn Cells) -> bool {
        const SAMPLES: u64 = 256;
        let whole = Bounds::of_grid(grid);
        let Point { x: right, y: bottom } = whole.last;
        let walls = (0..=SAMPLES).flat_map(|i| {
            let (x, y) = (right * i / SAMPLES, bottom * i / SAMPLES);
            [(x, 0), (x, bottom), (0, y), (right, y)].map(|(x, y)| !grid.is_open(Point::new(x, y)))
        });
        walls.filter(|&is_wall| is_wall).count() as u64 >= 4 * SAMPLES * 15 / 16
            && whole.unframed(grid).is_none()
    }

    /// Whether it is solid and has two doors, so that no other outline need be tried.
    fn is_plain(&self) -> bool {
        self.is_solid() && self.doors.len() == 2
    }

    /// Whether three quarters are wall, which obstacles in open ground seldom are.
    pub(super) fn is_firm(&self) -> bool {
        4 * self.unwalled <= self.length
    }

    /// Whether seven eighths are wall, which is no accident.
    pub(super) fn is_solid(&self) -> bool {
        8 * self.unwalled <= self.length
    }

    /// Rows of shelves also have wall along most of their outline.
    fn is_convincing(&self) -> bool {
        self.is_solid() || self.doors.len() <= FEW_DOORS
    }

    /// Whether the ground outside joins two doors. It is parted wherever the wall meets the edge of
    /// the grid.
    pub(super) fn has_way_round(&self, grid: &dyn Cells) -> bool {
        let last = Bounds::of_grid(grid).last;
        let is_cut =
            |cell: &Point| cell.x == 0 || cell.y == 0 || cell.x == last.x || cell.y == last.y;
        let middles: HashSet<Point> = self.doors.iter().map(|door| door[door.len() / 2]).collect();
        let stops = self.outline.border().filter(|cell| is_cut(cell) || middles.contains(cell));
        let mut stops: Vec<bool> = stops.map(|cell| !is_cut(&cell)).collect();
        stops.extend(stops.first().copied());
        self.doors.len() >= 2 && stops.windows(2).any(|pair| pair == [true, true])
    }

    /// The box round each door.
    pub(super) fn door_bounds(&self) -> impl Iterator<Item = Bounds> {
        self.doors.iter().filter_map(|door| Bounds::round(door.iter().copied()))
    }

    /// Which door is nearest to any of the cells, and how far.
    pub(super) fn nearest_door(&self, cells: &[Point]) -> Option<(usize, u64)> {
        self.door_bounds()
            .map(|door| door.distance_to(cells))
            .enumerate()
            .min_by_key(|&(_, far)| far)
    }

    /// What doors there are, for a message.
    pub(super) fn describe_doors(&self) -> Message {
        let count = self.doors.len();
        let gaps = match count {
            0 => "no gap".into(),
            1 => "only one gap, at ".into(),
            2 => "gaps at ".into(),
            _ if count > FEW_DOORS => format!("{count} gaps, not two, the first at "),
            _ => format!("{count} gaps, not two, at "),
        };
        let mut message = message!("the outer wall has ", gaps);
        for (index, door) in self.doors.iter().take(FEW_DOORS).enumerate() {
            message =
                message!(message, if index == 0 { "" } else { " and " }, door[door.len() / 2]);
        }
        message
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::Grid;

    const SIDE: u64 = 4096;

    /// A grid that counts what a file would be asked for: single cells, and tile rows.
    struct Counted {
        grid: Grid,
        cells: Cell<u64>,
        tile_rows: Cell<u64>,
    }

    impl Counted {
        fn with_walls(walls: impl Iterator<Item = Point>) -> Self {
            let all_open = |_, row: &mut [u64]| {
                row.fill(u64::MAX);
                Ok::<_, crate::Error>(())
            };
            let mut grid = Grid::from_rows(SIDE, SIDE, all_open).unwrap();
            walls.for_each(|cell| grid.set(cell, false));
            Self { grid, cells: Cell::new(0), tile_rows: Cell::new(0) }
        }
    }

    impl Cells for Counted {
        fn width(&self) -> u64 {
            SIDE
        }

        fn height(&self) -> u64 {
            SIDE
        }

        fn is_open(&self, cell: Point) -> bool {
            self.cells.update(|count| count + 1);
            self.grid.is_open(cell)
        }

        fn read_tile_row(&self, top: u64, rows: &mut [u64]) {
            self.tile_rows.update(|count| count + 1);
            self.grid.read_tile_row(top, rows);
        }
    }

    fn whole() -> Bounds {
        Bounds::from(Point::new(0, 0)).grown(SIDE - 1)
    }

    #[test]
    fn the_wall_round_an_empty_room_is_no_frame() {
        let room = Counted::with_walls(Outline::from(whole()).border());
        assert!(OuterWall::is_border_of(&room));
        assert!(room.tile_rows.get() < SIDE / 16 && room.cells.get() < 3 * SIDE);
    }

    #[test]
    fn the_box_of_walls_is_exact_in_memory_and_in_a_file() {
        let area = Bounds { first: Point::new(67, 13), last: Point::new(700, 301) };
        for count in 0..40 {
            let walls = || area.grown(9).sample(3 * count).skip(2 * count);
            let file = Counted::with_walls(walls());
            let expected = Bounds::round(walls().filter(|&cell| area.contains(cell)));
            assert_eq!([area.of_walls(&file), area.of_walls(&file.grid)], [expected; 2]);
        }
    }

    #[test]
    fn specks_are_not_all_looked_at() {
        let field = Counted::with_walls(whole().sample(50_000));
        assert!(OuterWall::find(&field, true).is_none());
        assert!(field.tile_rows.get() < SIDE / 8, "{} tile rows", field.tile_rows.get());
    }
}
