//! What the colours of an image mean.
//!
//! Red, green and blue markers are open, and are its ends. Any other colour is *paint*: a route, a
//! word, or a marker in another hue. Among dark neutral walls paint is open. Where there is more
//! of it than of them it is the walls or the background, and goes by its shade.

use super::colours::{Census, Class};
use super::marker::{self, Shape};
use super::plane::{self, around, length};
use super::raster::Rgba;
use crate::Message;
use crate::base::message::message;
use crate::format::role::Role;
use crate::format::{MOST_END_CELLS, Marked, ReadError, ReadErrorKind};
use crate::{Error, Grid, Point};

/// Of a larger marker only the rim is an end, which gives the same shortest path.
const WHOLE_CELLS: u64 = 1 << 16;

pub(super) struct Marks {
    size: [u64; 2],
    pub(super) census: Census,
    /// The cells of each class of paint, at a bit a pixel, once there are any.
    planes: [Option<Result<Grid, Error>>; 5],
}

/// The markers of one colour, or why they cannot be an end.
type Markers = Result<Vec<Shape>, Message>;

impl Marks {
    pub(super) fn new(width: u64, height: u64, census: Census) -> Self {
        Self { size: [width, height], census, planes: Default::default() }
    }

    /// Takes note of a pixel, and returns its shade.
    #[inline]
    pub(super) fn observe(&mut self, cell: Point, pixel: Rgba) -> u8 {
        let (shade, class) = self.census.count(pixel);
        if class != Class::Neutral {
            self.record(cell, class);
        }
        shade
    }

    fn record(&mut self, cell: Point, class: Class) {
        let [width, height] = self.size;
        if let Some(plane) = self.planes.get_mut(class as usize)
            && let Ok(plane) = plane.get_or_insert_with(|| Grid::solid(width, height))
        {
            plane.set(cell, true);
        }
    }

    /// Opens the markers and the paint in a grid that was told by shades alone, and returns the
    /// starts and the exits. `ruled` says that the image has grid lines. It fails if one of the
    /// `given` ends is on a marker that is shut in.
    pub(super) fn apply(
        self,
        grid: &mut Grid,
        threshold: u16,
        ruled: bool,
        given: &[Point],
    ) -> Result<[Marked; 2], ReadError> {
        if let Some(Err(error)) = self.planes.iter().flatten().find(|plane| plane.is_err()) {
            return Err(error.clone().into());
        }
        let drawing = plane::wall_bounds(grid).map_or(self.size, |all| all.each_ref().map(length));
        let colours = [Class::Red, Class::Green, Class::Blue];
        let mut markers = colours.map(|colour| self.markers(colour, drawing));
        markers.iter().flatten().flatten().for_each(|shape| self.open_marker(grid, shape));
        let mut mixed = Ok(Vec::new());
        if self.open_paint(grid, threshold, ruled) {
            mixed = self.markers(Class::Mixed, drawing);
        }
        for markers in markers.iter_mut().chain([&mut mixed]) {
            let is_mark = |cell| colours.iter().any(|&colour| self.has(colour, cell));
            let mut doubt = None;
            for shape in markers.iter().flatten() {
                let Err(cell) = shape.open_outline(grid, is_mark, ruled) else { continue };
                let why = message!("the mark at ", cell, " is shut in by its outline or by walls");
                if given.iter().any(|&end| shape.contains(end)) {
                    let message = message!(why, "; give an end beside it, not on it");
                    return Err(ReadError::new(ReadErrorKind::Ends, message));
                }
                doubt = doubt.or(Some(why));
            }
            if let Some(why) = doubt {
                *markers = Err(why);
            }
        }

        let present = markers.each_ref().map(|markers| !markers.as_ref().is_ok_and(Vec::is_empty));
        let end = |colour: Class, role| self.cells(colour, &markers[colour as usize], role);
        Ok(match present {
            [true, true, true] => [
                end(Class::Green, Role::Start),
                Err(Role::Exit.untold("both red and blue mark one")),
            ],
            [true, true, false] => [end(Class::Green, Role::Start), end(Class::Red, Role::Exit)],
            [false, true, _] => [end(Class::Green, Role::Start), end(Class::Blue, Role::Exit)],
            _ => [end(Class::Red, Role::Start), end(Class::Blue, Role::Exit)],
        })
    }

    fn plane(&self, class: Class) -> Option<&Grid> {
        self.planes[class as usize].as_ref()?.as_ref().ok()
    }

    fn has(&self, class: Class, cell: Point) -> bool {
        self.plane(class).is_some_and(|plane| plane.is_open(cell))
    }

    /// Whether a cell and all round it are of the class.
    fn surrounds(&self, class: Class, cell: Point) -> bool {
        around(cell).all(|next| self.has(class, next))
    }

    /// The markers of one colour, in a drawing of this size.
    fn markers(&self, colour: Class, drawing: [u64; 2]) -> Markers {
        let Some(plane) = self.plane(colour) else { return Ok(Vec::new()) };
        let [columns, rows] = plane::occupied(plane);
        let everywhere = 4 * columns > 3 * drawing[0] && 4 * rows > 3 * drawing[1];
        // With nothing else drawn, one colour is the walls, however few they are.
        if everywhere || self.census.has_one_colour() {
            return Ok(Vec::new());
        }
        let mut shapes = marker::shapes(plane::runs(plane, MOST_END_CELLS).ok_or_else(too_many)?);
        shapes.retain(|shape| !shape.is_word() && !shape.is_route(drawing));
        if self.census.is_for_jpeg() {
            // Of a thin line, JPEG leaves only specks that are vivid.
            shapes.retain(|shape| shape.cells().any(|cell| self.surrounds(colour, cell)));
        }
        Ok(shapes)
    }

    /// Opens a marker and its smoothed edge.
    fn open_marker(&self, grid: &mut Grid, shape: &Shape) {
        shape.cells().for_each(|cell| grid.set(cell, true));
        if let Some(tinted) = self.plane(Class::Tinted) {
            let edge = shape.cells().flat_map(around).filter(|&cell| tinted.is_open(cell));
            edge.for_each(|cell| grid.set(cell, true));
        }
    }

    /// Opens the paint unless it is the walls, and tells whether it did.
    fn open_paint(&self, grid: &mut Grid, threshold: u16, ruled: bool) -> bool {
        // On tinted paper, or in tinted light, a tint says nothing.
        let tints_tell = 4 * self.census.below(Class::Tinted, 256) < self.size[0] * self.size[1];
        let classes =
            Class::PAINT.into_iter().filter(|&class| class != Class::Tinted || tints_tell);
        let planes: Vec<&Grid> = classes.filter_map(|class| self.plane(class)).collect();
        let ink = self.census.ink(threshold);
        if planes.is_empty() || ink <= self.census.below(Class::Dull, threshold) {
            return false;
        }
        // A route may be broader than the walls, but is shorter. Grid lines have length to spare.
        let [paint, rest] = plane::walls_in_and_out(grid, &planes);
        let ink_edge = rest.edge as f64 * ink as f64 / rest.area.max(1) as f64;
        let relative_length = paint.edge as f64 / ink_edge;
        let is_walls =
            relative_length > 1.0 || paint.area > ink && (ruled || relative_length > 0.7);
        if !is_walls && paint.area > 0 {
            planes.iter().for_each(|plane| plane::open(grid, plane));
        }
        !is_walls
    }

    fn cells(&self, colour: Class, markers: &Markers, role: Role) -> Marked {
        let shapes = markers.as_ref().map_err(|why| role.untold(why.clone()))?;
        let whole = shapes.iter().map(|shape| shape.area).sum::<u64>() <= WHOLE_CELLS;
        let cells = shapes.iter().flat_map(Shape::cells);
        let cells = cells.filter(|&cell| whole || !self.surrounds(colour, cell));
        let mut cells: Vec<Point> = cells.take(MOST_END_CELLS as usize + 1).collect();
        if cells.len() as u64 > MOST_END_CELLS {
            return Err(role.untold(too_many()));
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(cells)
    }
}

fn too_many() -> String {
    format!("its marks have over {MOST_END_CELLS} edge pixels")
}
