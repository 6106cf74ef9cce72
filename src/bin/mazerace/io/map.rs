//! A maze that is read without its ends, for the commands that ask about all of it.

use std::path::PathBuf;

use mazerace::Algorithm;
use mazerace::format::{Maze, ReadOptions};

use crate::Result;
use crate::args::budget::Budget;
use crate::args::reading::ReadingArgs;
use crate::args::route::WorldArgs;
use crate::io::input;

#[derive(clap::Args)]
pub struct MapArgs {
    /// The maze: an image, text or a map; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub world: WorldArgs,
}

impl MapArgs {
    /// Reads the maze, if there is room for this search of it.
    pub fn read(&self, search: Algorithm) -> Result<Maze> {
        self.read_with(search, self.reading.options())
    }

    /// As [`read`](Self::read), with these options in place of those of the flags.
    pub fn read_with(&self, search: Algorithm, options: ReadOptions) -> Result<Maze> {
        let mut options = options.without_ends();
        if self.world.world {
            options = options.in_world([], []);
        }
        let options = options.admit_with_costs(Budget::default().searches(&[search], 0));
        Ok(input::read(&self.file, &options).map_err(|error| input::named(&self.file, error))?)
    }
}
