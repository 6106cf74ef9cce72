//! A path as the coordinates of its cells, streamed, since it can have billions.

use std::io::{self, BufWriter, Write};

use mazerace::Point;
use mazerace::format::Frame;

use crate::Result;
use crate::io::output;
use crate::io::pieces::Pieces;

#[derive(Clone, Copy)]
pub enum Coordinates {
    Csv,
    Json,
}

impl Coordinates {
    /// The form that a file's name asks for. Standard output and pipes have no extension.
    pub fn for_name(flag: &str, name: &std::path::Path) -> Result<Self> {
        match output::extension(name).as_deref() {
            Some("csv") | None => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            Some(other) => Err(format!(
                "{flag} writes .csv or .json, not .{other}; for NESW letters use --moves"
            )
            .into()),
        }
    }

    pub fn write(
        self,
        path: &impl Pieces,
        frame: Option<Frame>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let mut list = List::begin(self, path.start(), frame, output)?;
        path.each_piece(|piece| piece.cells().skip(1).try_for_each(|cell| list.push(cell)))?;
        list.end()
    }

    /// There must be at least one cell.
    pub fn write_cells(
        self,
        cells: &[Point],
        frame: Option<Frame>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let mut list = List::begin(self, cells[0], frame, output)?;
        cells[1..].iter().try_for_each(|&cell| list.push(cell))?;
        list.end()
    }
}

/// Cells that are being written, as their centres if there is a frame.
struct List<W: Write> {
    output: BufWriter<W>,
    frame: Option<Frame>,
    before: &'static str,
    after: &'static str,
    tail: &'static str,
}

impl<W: Write> List<W> {
    fn begin(form: Coordinates, first: Point, frame: Option<Frame>, output: W) -> io::Result<Self> {
        let [head, before, after, tail] = match form {
            Coordinates::Csv => ["x,y\n", "", "\n", ""],
            Coordinates::Json => ["[[", ",[", "]", "]\n"],
        };
        let output = BufWriter::with_capacity(128 << 10, output);
        let mut list = Self { output, frame, before: head, after, tail };
        list.push(first)?;
        Ok(Self { before, ..list })
    }

    fn push(&mut self, cell: Point) -> io::Result<()> {
        let Self { output, frame, before, after, .. } = self;
        match frame.map(|frame| frame.centre(cell)) {
            Some([x, y]) => write!(output, "{before}{x},{y}{after}"),
            None => write!(output, "{before}{cell}{after}"),
        }
    }

    fn end(mut self) -> io::Result<()> {
        self.output.write_all(self.tail.as_bytes())?;
        self.output.flush()
    }
}
