//! An output with a number for each cell, as an array, a table or a picture.

use std::path::Path;

use mazerace::CostValues;
use mazerace::format::Maze;

use crate::Result;
use crate::args::budget::Budget;
use crate::args::draw::LookArgs;
use crate::io::output::{self, Output};

#[derive(Clone, Copy, PartialEq)]
pub enum Table {
    Npy,
    Csv,
    Picture,
}

impl Table {
    /// The form that a file's name asks for. Standard output and pipes have no extension.
    pub fn for_name(flag: &str, name: &Path) -> Result<Self> {
        match output::extension(name).as_deref() {
            Some("npy") | None => Ok(Self::Npy),
            Some("csv") => Ok(Self::Csv),
            Some("png" | "svg") => Ok(Self::Picture),
            Some(other) => {
                Err(format!("{flag} writes .npy, .csv, .png or .svg, not .{other}").into())
            }
        }
    }

    /// Writes numbers in rows of this width. A picture of them is the caller's to draw.
    pub fn write(self, values: &CostValues, width: u64, name: &Path) -> Result<Output> {
        let mut output = Output::for_result(name)?;
        match self {
            Self::Csv => values.write_csv(width, &mut output),
            _ => values.write_npy(width, &mut output),
        }?;
        Ok(output)
    }

    /// Writes a label for each cell of the maze in `file`. A picture colours those from `first` up.
    pub fn write_labels(
        self,
        (labels, first): (Vec<i32>, i32),
        (maze, file): (&Maze, &Path),
        name: &Path,
    ) -> Result<Output> {
        if self != Self::Picture {
            return self.write(&CostValues::I32(labels), maze.grid().width(), name);
        }
        let look = LookArgs::default();
        let drawing = look.plan(("-o", name), file, Budget::default())?;
        drawing.write(drawing.walls(maze)?.labels(&labels, first)?)
    }
}
