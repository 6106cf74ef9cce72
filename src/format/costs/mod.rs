//! Files whose values are costs. Each format's reader gives its [`Shape`] and then its rows, and
//! [`Shape::grid`] makes the cost map of them.

mod array;
mod esri;
mod geotiff;
mod lines;
mod table;

use std::io::BufRead;

use super::ends;
use super::image::{self, Input};
use super::margin::Margin;
use super::{Format, Maze, ReadError, ReadOptions};
use crate::base::message::message;
use crate::{Grid, Hint, Message, Zero};
pub(super) use esri::begins as is_esri;
use lines::Lines;
pub(super) use table::has_many_values;

/// Writes the costs of the row that has this number.
type RowSource<'a> = &'a mut dyn FnMut(u64, &mut [f64]) -> Result<(), ReadError>;

/// What a header says of a cost map.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) width: u64,
    pub(super) height: u64,
    /// The most bytes that a cell's cost can need.
    pub(super) cost_bytes: u64,
    /// What the reader holds while it gives the rows.
    pub(super) held_bytes: u64,
    /// The value that stands for a wall.
    pub(super) no_data: Option<f64>,
}

/// A cost map as a reader leaves it.
pub(super) struct Priced {
    pub(super) grid: Grid,
    pub(super) format: Format,
    pub(super) no_data: Option<f64>,
    pub(super) cell_size: Option<[f64; 2]>,
    /// How text was understood, as clauses that each begin with a semicolon.
    pub(super) how: String,
}

impl Shape {
    pub(super) fn new(width: u64, height: u64, cost_bytes: u64) -> Self {
        Self { width, height, cost_bytes, held_bytes: 0, no_data: None }
    }

    /// The bytes for so many a cell.
    pub(super) fn bytes(self, each: u64) -> u64 {
        self.width.saturating_mul(self.height).saturating_mul(each)
    }

    /// Asks the caller whether there is room. A reader does so before it allocates.
    pub(super) fn admit(self, options: &ReadOptions) -> Result<(), ReadError> {
        let bytes = self.bytes(self.cost_bytes).saturating_add(self.held_bytes);
        Ok(options.admission.check_with_costs(self.width, self.height, bytes)?)
    }

    /// The cost map whose rows `fill` writes, from the top down.
    pub(super) fn grid(
        self,
        format: Format,
        options: &ReadOptions,
        fill: RowSource,
    ) -> Result<Priced, ReadError> {
        let Self { width, height, no_data, .. } = self;
        let grid = Grid::from_cost_rows(width, height, options.zero, |y, row| {
            options.progress.proceed()?;
            fill(y, row)?;
            if let Some(no_data) = no_data {
                wall_up(row, no_data);
            }
            Ok::<_, ReadError>(())
        })?;
        Ok(Priced { grid, format, no_data, cell_size: None, how: String::new() })
    }
}

fn wall_up(row: &mut [f64], no_data: f64) {
    // The extreme floats that often stand for no data are written to as few as six digits.
    let is_extreme = no_data.is_finite() && no_data.abs() > 1e30;
    let slack = if is_extreme { no_data.abs() * 1e-5 } else { 0.0 };
    for value in
        row.iter_mut().filter(|value| **value == no_data || (**value - no_data).abs() <= slack)
    {
        *value = f64::NAN;
    }
}

impl ReadOptions {
    /// Takes the file's values as costs, in which infinity, NaN and its no-data value are walls.
    /// A cost map has no outer wall and no markers, so its ends must be given, and the options
    /// that tell walls from open cells are refused.
    ///
    /// ```
    /// use mazerace::format::ReadOptions;
    /// use mazerace::{Point, Zero};
    /// let options = ReadOptions::new().costs(true).zero(Zero::Wall);
    /// let grid = options.read(&b"P2 3 1 255  7 0 200"[..])?.into_grid();
    /// assert_eq!([0, 1, 2].map(|x| grid.cost(Point::new(x, 0))), [Some(7.0), None, Some(200.0)]);
    /// # Ok::<(), mazerace::format::ReadError>(())
    /// ```
    pub fn costs(mut self, costs: bool) -> Self {
        self.costs = costs;
        self
    }

    /// Says what a [cost](Self::costs) of 0 means. Without it, a file that holds one is refused.
    pub fn zero(mut self, zero: Zero) -> Self {
        self.zero = Some(zero);
        self
    }

    /// Fails if an option is for walls and the file is read as costs, or the reverse.
    pub(super) fn check_costs(&self) -> Result<(), ReadError> {
        let for_walls = [
            self.text.first_made(),
            self.shading.threshold.map(|_| Hint::Threshold),
            self.shading.invert.then_some(Hint::Invert),
            (self.margin == Margin::Wall).then_some(Hint::BlockMargin),
        ];
        Err(ReadError::invalid(match for_walls.into_iter().flatten().next() {
            Some(choice) if self.costs => message!(choice, " does not apply with ", Hint::Costs),
            _ if self.zero.is_some() && !self.costs => message!(Hint::Zero, " needs ", Hint::Costs),
            _ => return Ok(()),
        }))
    }

    /// Reads a cost map of any format.
    pub(super) fn read_costs(
        &self,
        format: Format,
        input: &mut dyn Input,
    ) -> Result<Maze, ReadError> {
        let length = image::length(input)?;
        self.settle_costs(match format {
            Format::Png => image::png_costs(input, self),
            Format::Tiff => geotiff::read(input, self),
            Format::Asc => esri::read(input, length, self),
            Format::Text => {
                let mut lines = Lines::new(input)?;
                lines.advance()?;
                match lines.text.as_str() {
                    first if self.format.is_none() && is_esri(first) => {
                        esri::read(input, length, self)
                    }
                    first if first.starts_with("type octile") => {
                        Err(no_costs("a Moving AI map has no costs"))
                    }
                    _ => table::read(input, self),
                }
            }
            _ => return self.stream_costs(format, input, Some(length)),
        }?)
    }

    /// Reads a cost map of a format that takes one pass. `length` is the size of the file.
    pub(super) fn stream_costs(
        &self,
        format: Format,
        input: &mut dyn BufRead,
        length: Option<u64>,
    ) -> Result<Maze, ReadError> {
        self.settle_costs(match format {
            Format::Npy => array::read(input, length, self),
            Format::Pgm => image::pgm_costs(input, length, self),
            Format::Pbm => Err(no_costs("a PBM has only black and white")),
            Format::Ppm => Err(no_costs("a PPM is a colour image")),
            Format::Bmp | Format::Gif => Err(no_costs("a BMP or a GIF is a colour image")),
            Format::Jpeg => Err(no_costs("a JPEG does not keep its values exactly")),
            _ => Err(no_costs(&format!("this file's format is {format}"))),
        }?)
    }

    fn settle_costs(&self, priced: Priced) -> Result<Maze, ReadError> {
        let Priced { grid, format, no_data, cell_size, how } = priced;
        let mut walls = String::from("costs that are infinite or NaN");
        if let Some(value) = no_data.filter(|value| value.is_finite()) {
            let shown = if value.abs() < 1e16 { format!("{value}") } else { format!("{value:e}") };
            walls += &format!(", or {shown} (no data)");
        }
        match self.zero {
            Some(Zero::Wall) => walls += ", or 0",
            Some(Zero::Free) => walls += "; a cost of 0 is free",
            None => {}
        }
        walls += &how;
        let [starts, exits] = ends::given_only(&grid, self)?;
        Ok(Maze {
            grid,
            water: None,
            trees: None,
            is_afloat: false,
            format,
            walls: walls.as_str().into(),
            wall_description: walls,
            starts,
            exits,
            blocked: None,
            image_file: None,
            frame: None,
            cell_size,
        })
    }
}

/// The sentence to add to an error about a maze that has many values.
pub(super) fn advice() -> Message {
    message!(". If the values are costs, give ", Hint::Costs)
}

/// The error for a file of a format that holds only costs, which were not asked for.
pub(super) fn only_costs(format: Format) -> ReadError {
    ReadError::invalid(match format {
        Format::Tiff => message!(
            "this is a TIFF image: give ",
            Hint::Costs,
            " if its values are costs, or save a maze as PNG"
        ),
        _ => message!("this is an ESRI grid, which is read as a cost map: give ", Hint::Costs),
    })
}

/// The error for a file that was to be read as costs, and has none.
pub(super) fn no_costs(why: &str) -> ReadError {
    let kinds =
        "a grey PNG or PGM of 8 or 16 bits, a grey TIFF, a .npy array, an ESRI grid or a CSV";
    ReadError::invalid(message!(why, ", and ", Hint::Costs, " needs one number a cell: ", kinds))
}
