//! Settling a maze's ends: the caller's, else the file's markers, else what the walls suggest.

use super::cells::Cells;
use super::margin::{self, Block, Margin, Outside};
use super::outer_wall::{Bounds, OuterWall};
use super::role::Role;
use super::{
    Decoded, EndSource, Ends, Format, Marked, Maze, ReadError, ReadErrorKind, ReadOptions, costs,
    polarity,
};
use crate::base::message::message;
use crate::{Hint, Message, Point};

/// Which ends a caller wants found where the file marks none.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Wanted {
    #[default]
    Both,
    Starts,
    Neither,
}

/// An end that the caller or the file states, if either does.
type Stated = Option<Result<Ends, ReadError>>;

/// The starts and the exits, or why each cannot be told.
pub(super) type Pair = [Result<Ends, ReadError>; 2];

pub(super) fn settle<G: Block>(
    decoded: Decoded<G>,
    options: &ReadOptions,
) -> Result<Maze<G>, ReadError> {
    let Decoded {
        mut grid,
        water,
        trees,
        format,
        walls,
        starts,
        exits,
        painted,
        is_matrix,
        is_mostly_wall,
        may_be_costs,
        image_file,
        frame,
        ..
    } = decoded;
    let stated = [
        stated(&grid, "start", &options.starts, starts)?,
        stated(&grid, "exit", &options.exits, exits)?,
    ];
    let is_stored = format.is_image() && !painted && stated.iter().any(is_marker);
    let file = File { grid: &grid, format, painted, is_matrix, is_stored, options };
    let (wall, ends) = match file.doubt(&stated) {
        Some(doubt) => (file.outer_wall(&stated), [Err(doubt.clone()), Err(doubt)]),
        None => {
            let wall = file.outer_wall(&stated);
            let ends = file.ends(stated, wall.as_ref());
            (wall, ends)
        }
    };
    let (outside, [starts, exits]) = match wall {
        Some(wall) if file.blocks_margin(&wall, &ends) => file.beyond(wall, ends),
        _ => (None, ends),
    };
    let blocked = outside.and_then(|outside| outside.block(&mut grid));
    let mut walls = Message::from(walls);
    if is_mostly_wall {
        let doubt = ", which is most of the image (if the walls are light, give ";
        walls = message!(walls, doubt, Hint::Invert, ")");
    }
    if may_be_costs {
        walls = message!(walls, " (if the shades are costs, give ", Hint::Costs, ")");
    }
    let advise =
        |error: ReadError| if may_be_costs { error.followed_by(costs::advice()) } else { error };
    let (starts, exits) = (starts.map_err(advise), exits.map_err(advise));
    let wall_description = walls.to_string();
    Ok(Maze {
        grid,
        water,
        trees,
        is_afloat: false,
        format,
        walls,
        wall_description,
        starts,
        exits,
        blocked,
        image_file,
        frame,
        cell_size: None,
    })
}

/// The ends of a cost map, which has neither markers nor an outer wall to find them by.
pub(super) fn given_only(grid: &dyn Cells, options: &ReadOptions) -> Result<Pair, ReadError> {
    const WHY: &str = "a cost map marks no ends";
    let starts = stated(grid, "start", &options.starts, Ok(Vec::new()))?;
    let exits = stated(grid, "exit", &options.exits, Ok(Vec::new()))?;
    if starts.is_none() && exits.is_none() && options.wanted == Wanted::Both {
        return Ok(neither(WHY, Hint::Ends));
    }
    Ok([(0, starts), (1, exits)]
        .map(|(end, given)| given.unwrap_or_else(|| Err(unknown(end, WHY)))))
}

fn stated(
    grid: &dyn Cells,
    role: &'static str,
    given: &[Point],
    marked: Marked,
) -> Result<Stated, ReadError> {
    given.iter().try_for_each(|&cell| cell.require(role, (grid.width(), grid.height())))?;
    Ok(match marked {
        _ if !given.is_empty() => Some(Ok(Ends { cells: given.into(), source: EndSource::Given })),
        Ok(cells) if cells.is_empty() => None,
        marked => Some(marked.map(|cells| Ends { cells, source: EndSource::Marker })),
    })
}

fn is_marker(end: &Stated) -> bool {
    matches!(end, Some(Ok(Ends { source: EndSource::Marker, .. })))
}

/// The start or the exit, by its place in a [`Pair`], cannot be told.
fn unknown(end: usize, why: impl Into<Message>) -> ReadError {
    Role::BOTH[end].untold(why)
}

fn neither(why: impl Into<Message>, advice: impl Into<Message>) -> Pair {
    let message = message!("cannot tell the start and the exit: ", why, "; give ", advice);
    [0, 1].map(|_| Err(ReadError::new(ReadErrorKind::Ends, message.clone())))
}

/// A file's cells, and what bears on its ends.
struct File<'a> {
    grid: &'a dyn Cells,
    format: Format,
    painted: bool,
    is_matrix: bool,
    /// Whether the ends are from an image's note, and so are exactly as they were meant.
    is_stored: bool,
    options: &'a ReadOptions,
}

impl File<'_> {
    /// Whether people draw mazes in this format, rather than programs maps.
    fn is_drawn(&self) -> bool {
        !matches!(self.format, Format::Map | Format::Ros | Format::Npy)
    }

    /// Why walls and corridors may be the other way round, unless the caller has said which they are.
    fn doubt(&self, stated: &[Stated; 2]) -> Option<ReadError> {
        let ends: Vec<&Ends> = stated.iter().flatten().flatten().collect();
        let given = || ends.iter().filter(|end| end.source == EndSource::Given);
        let is_told = self.is_stored
            || self.options.shading.invert
            || self.options.margin != Margin::Auto
            || given().any(|end| {
                !self.is_drawn() || end.cells.iter().any(|&cell| self.grid.is_open(cell))
            });
        let (what, otherwise) = match self.format {
            _ if is_told => return None,
            _ if self.is_matrix && polarity::ones_look_open(self.grid, &ends) => {
                ("the 1s look like corridors within a border of 0", "1 is wall")
            }
            _ if self.is_matrix && polarity::only_ones_join(self.grid, &ends) => {
                ("only the 1s join the ends, so they may be the corridors", "1 is wall")
            }
            format if format.is_image() && polarity::walls_look_light(self.grid, &ends) => {
                ("the walls look light on a dark ground", "they are dark")
            }
            _ => return None,
        };
        let message = message!(
            what,
            "; give ",
            Hint::Invert,
            ", or ",
            Hint::BlockMargin,
            " or ",
            Hint::KeepMargin,
            " if ",
            otherwise
        );
        Some(ReadError::new(ReadErrorKind::Ends, message))
    }

    /// The outer wall, if there is one and it matters.
    fn outer_wall(&self, stated: &[Stated; 2]) -> Option<OuterWall> {
        let infers = match self.options.wanted {
            Wanted::Both => stated.iter().any(Option::is_none),
            Wanted::Starts => stated[0].is_none(),
            Wanted::Neither => false,
        };
        let blocks = match self.options.margin {
            Margin::Auto => self.is_drawn(),
            margin => margin == Margin::Wall,
        };
        if !infers && (!blocks || OuterWall::is_border_of(self.grid)) {
            return None;
        }
        let assumed =
            || (self.options.margin == Margin::Wall).then(|| OuterWall::assume(self.grid))?;
        OuterWall::find(self.grid, self.format.is_image()).or_else(assumed)
    }

    fn ends(&self, stated: [Stated; 2], wall: Option<&OuterWall>) -> Pair {
        let unwanted = |end| Err(unknown(end, "none was looked for"));
        match (stated, self.options.wanted) {
            ([Some(Ok(starts)), Some(Ok(exits))], _) => {
                let pair = [starts, exits];
                [0, 1].map(|end| match self.marks_both(&pair[end], &pair[1 - end]) {
                    true => Err(unknown(end, "its colour marks the other end too")),
                    false => Ok(pair[end].clone()),
                })
            }
            ([Some(starts), Some(exits)], _) => [starts, exits],
            ([starts, exits], Wanted::Neither) => {
                [starts.unwrap_or(unwanted(0)), exits.unwrap_or(unwanted(1))]
            }
            ([Some(starts), None], Wanted::Starts) => [starts, unwanted(1)],
            ([Some(Err(error)), None] | [None, Some(Err(error))], _) => {
                [Err(error.clone()), Err(error)]
            }
            ([Some(Ok(starts)), None], _) => {
                let exits = self.partner(&starts, 1, wall);
                [Ok(starts), exits.map_err(|why| unknown(1, why))]
            }
            ([None, Some(Ok(exits))], _) => {
                [self.partner(&exits, 0, wall).map_err(|why| unknown(0, why)), Ok(exits)]
            }
            ([None, None], wanted) => match self.suggested(wall) {
                Ok(pair) => pair.map(Ok),
                Err(why) if wanted == Wanted::Starts => {
                    [0, 1].map(|end| Err(unknown(end, why.clone())))
                }
                Err(why) => match wall.map_or(0, |wall| wall.doors.len()) {
                    1 => neither(why, Hint::OtherEnd),
                    0 if wall.is_some() && self.format.is_image() && self.format != Format::Pbm => {
                        let pale = " if pale lines are no walls";
                        neither(why, message!(Hint::Ends, ", or ", Hint::Threshold, pale))
                    }
                    _ if self.is_matrix && !self.options.shading.invert => {
                        neither(why, message!(Hint::Ends, ", or ", Hint::Invert, " if 1 is open"))
                    }
                    _ => neither(why, Hint::Ends),
                },
            },
        }
    }

    /// The start and the exit that the walls suggest, or why they suggest none.
    fn suggested(&self, wall: Option<&OuterWall>) -> Result<[Ends; 2], Message> {
        if let Some(wall) = wall {
            let [first, second] = &wall.doors[..] else { return Err(wall.describe_doors()) };
            let mut doors = [first, second].map(|door| door_end(door));
            doors.sort_by_key(|door| door.cells.iter().map(|cell| (cell.x + cell.y, cell.y)).min());
            return Ok(doors);
        }
        if self.format.is_image() || self.format == Format::Ros {
            return Err("no outer wall with gaps was found".into());
        }
        let Bounds { first, last } = Bounds::of_grid(self.grid);
        if !self.grid.is_open(first) && !self.grid.is_open(last) {
            return Err("there is no outer wall, and both corners are walls".into());
        }
        Ok([first, last].map(|corner| Ends { cells: vec![corner], source: EndSource::Corner }))
    }

    /// The end to go with the one that is `known`, for the place `missing` in a [`Pair`].
    fn partner(
        &self,
        known: &Ends,
        missing: usize,
        wall: Option<&OuterWall>,
    ) -> Result<Ends, Message> {
        let Some(wall) = wall else {
            let corners = self.suggested(None)?;
            let taken = corners.each_ref().map(|corner| known.cells.contains(&corner.cells[0]));
            return other_of(corners, taken, known, missing);
        };
        let is_outside = known.cells.iter().all(|&cell| !wall.outline.contains(cell));
        let door = match is_outside {
            true => margin::door_for(wall, known, self.is_mark(known)),
            false => door_at(wall, known),
        };
        if is_outside && door.is_none() {
            return Err(message!(known.cells[0], " lies outside the outer wall"));
        }
        if let ([only], None) = (&wall.doors[..], door) {
            return Ok(door_end(only));
        }
        let doors = self.suggested(Some(wall))?;
        let is_taken =
            |end: &Ends| door.is_some_and(|door| end.cells.contains(&wall.doors[door][0]));
        let taken = doors.each_ref().map(is_taken);
        other_of(doors, taken, known, missing)
    }

    /// Whether an end is a colour, which may only point at a door.
    fn is_mark(&self, end: &Ends) -> bool {
        self.painted && end.source == EndSource::Marker
    }

    /// Whether a colour lies in spots far apart, and the caller has given one of them as the `other` end.
    fn marks_both(&self, mark: &Ends, other: &Ends) -> bool {
        let size = mark.cells.len().isqrt() as u64;
        let is_spread = |all: Bounds| all.width().max(all.height()) > 8 * size;
        self.is_mark(mark)
            && other.source == EndSource::Given
            && Bounds::round(mark.cells.iter().copied()).is_some_and(is_spread)
            && other.cells.iter().any(|&cell| Bounds::from(cell).distance_to(&mark.cells) < size)
    }

    fn blocks_margin(&self, wall: &OuterWall, ends: &Pair) -> bool {
        match self.options.margin {
            Margin::Auto => {
                self.is_drawn() && wall.is_firm()
                    || ends.iter().flatten().any(|end| end.source == EndSource::Gap)
            }
            margin => margin == Margin::Wall,
        }
    }

    /// What to make of the ground beyond the wall, and of any ends that lie there.
    fn beyond(&self, wall: OuterWall, mut ends: Pair) -> (Option<Outside>, Pair) {
        let forced = self.options.margin == Margin::Wall;
        // Without a way round to shut, the wall may be an obstacle, and an end may lie anywhere.
        let has_way_round = forced || wall.has_way_round(self.grid);
        let is_maze = forced || has_way_round && wall.is_solid();
        let mut outside = Outside::new(&wall, is_maze && (forced || self.is_drawn()));
        let mut pointed_at = None;
        for index in 0..2 {
            let Ok(end) = &mut ends[index] else { continue };
            let (within, beyond): (Vec<Point>, Vec<Point>) =
                end.cells.iter().partition(|&&cell| wall.outline.contains(cell));
            if beyond.iter().all(|&cell| !self.grid.is_open(cell)) {
                continue;
            }
            let door = margin::door_for(&wall, end, self.is_mark(end));
            if self.is_mark(end) && has_way_round && !within.is_empty() {
                end.cells = within;
            } else if let Some(door) = door.filter(|_| self.is_mark(end) && is_maze) {
                if pointed_at.replace(door) == Some(door) {
                    let why = "the marks lie outside the maze, nearest to the same gap";
                    return (Some(outside), neither(why, Hint::Ends));
                }
                *end = door_end(&wall.doors[door]);
            } else if !has_way_round || !outside.admit(&beyond) {
                if forced {
                    continue;
                } else if !is_maze || self.is_stored {
                    return (None, ends);
                }
                let role = Role::BOTH[index];
                let message = message!(
                    format!("the {role} "),
                    beyond[0],
                    " lies outside the maze, away from its gaps (",
                    wall.describe_doors(),
                    "); give ",
                    role.cells(),
                    " at a gap, or ",
                    Hint::KeepMargin,
                    " to go round the maze"
                );
                ends[index] = Err(ReadError::new(ReadErrorKind::Ends, message));
            }
        }
        (Some(outside), ends)
    }
}

fn door_end(door: &[Point]) -> Ends {
    let mut cells = door.to_vec();
    cells.sort_unstable();
    cells.dedup();
    Ends { cells, source: EndSource::Gap }
}

/// The door that an end is in, or within the door's width of.
fn door_at(wall: &OuterWall, end: &Ends) -> Option<usize> {
    let (door, distance) = wall.nearest_door(&end.cells)?;
    let is_nearest =
        wall.door_bounds().filter(|door| door.distance_to(&end.cells) == distance).count() == 1;
    let reach = wall.doors[door].len() as u64 - u64::from(end.source == EndSource::Given);
    (is_nearest && distance <= reach).then_some(door)
}

/// Of a suggested start and exit, the one for the place `missing`, unless `known` has `taken` that
/// and left the other.
fn other_of(
    pair: [Ends; 2],
    taken: [bool; 2],
    known: &Ends,
    missing: usize,
) -> Result<Ends, Message> {
    // A lone marker elsewhere shows that the file's ends are not where the walls suggest.
    if known.source == EndSource::Marker && taken == [false; 2] {
        return Err("the file marks only one of the ends".into());
    }
    let is_swapped = taken[missing] && !taken[1 - missing];
    Ok(pair[if is_swapped { 1 - missing } else { missing }].clone())
}
