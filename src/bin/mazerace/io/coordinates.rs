//! A path as the coordinates of its cells, streamed, since it can have billions.

use std::io::{self, BufWriter, Write};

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
    pub fn for_name(name: &std::path::Path) -> Result<Self> {
        match output::extension(name).as_deref() {
            Some("csv") | None => Ok(Self::Csv),
            Some("json") => Ok(Self::Json),
            Some(other) => Err(format!(
                "--path writes .csv or .json, not .{other}; for NESW letters use --moves"
            )
            .into()),
        }
    }

    pub fn write(self, path: &impl Pieces, output: &mut impl Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(128 << 10, output);
        let [head, before, after, tail] = match self {
            Self::Csv => ["x,y\n", "", "\n", ""],
            Self::Json => ["[[", ",[", "]", "]\n"],
        };
        write!(output, "{head}{}{after}", path.start())?;
        path.each_piece(|piece| {
            piece.cells().skip(1).try_for_each(|cell| write!(output, "{before}{cell}{after}"))
        })?;
        write!(output, "{tail}")?;
        output.flush()
    }
}
