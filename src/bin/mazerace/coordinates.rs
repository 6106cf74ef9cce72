//! A path as the coordinates of its cells, streamed, since it can have billions.

use std::io::{self, BufWriter, Write};

use mazerace::{Path, Point};

use crate::{Result, output};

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

    pub fn write(self, path: &Path, output: &mut impl Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(128 << 10, output);
        match self {
            Self::Csv => {
                writeln!(output, "x,y")?;
                path.cells().try_for_each(|Point { x, y }| writeln!(output, "{x},{y}"))?;
            }
            Self::Json => {
                write!(output, "[[{}]", path.start())?;
                path.cells().skip(1).try_for_each(|Point { x, y }| write!(output, ",[{x},{y}]"))?;
                writeln!(output, "]")?;
            }
        }
        output.flush()
    }
}
