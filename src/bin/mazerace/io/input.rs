//! The maze file and its ends: the flags that every subcommand reads a maze by.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use mazerace::file::Loaded;
use mazerace::format::{Maze, ReadError, ReadErrorKind, ReadOptions};
use mazerace::{Algorithm, Error};

use crate::Result;
use crate::args::budget::Budget;
use crate::args::reading::ReadingArgs;
use crate::args::route::{self, WorldArgs};
use crate::io::hints;
use crate::io::progress::{Stage, Unit};

#[derive(clap::Args)]
pub struct MazeArgs {
    /// The maze: an image, text or a map; - is standard input
    pub file: PathBuf,
    /// Start at this cell, in place of the file's start; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingArgs,
    #[command(flatten)]
    pub world: WorldArgs,
}

#[derive(clap::Args)]
pub struct ExitArgs {
    /// End at this cell, in place of the file's exit; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    exit: Vec<String>,
}

/// A maze, or why it does not fit in memory.
pub enum Fit {
    Loaded(Box<Loaded>),
    TooLarge(String),
}

impl MazeArgs {
    /// How the flags ask for the maze to be read.
    pub fn options(&self, exits: Option<&ExitArgs>) -> Result<ReadOptions> {
        let (options, exits) = match exits {
            Some(args) => (self.reading.options(), &args.exit[..]),
            None => (self.reading.options().without_exits(), &[][..]),
        };
        if self.world.world {
            let starts = parsed("--start", &self.start, route::point)?;
            return Ok(options.in_world(starts, parsed("--exit", exits, route::point)?));
        }
        let cell = |text: &str| route::cell(text, None);
        let starts = parsed("--start", &self.start, cell)?;
        Ok(options.starts(starts).exits(parsed("--exit", exits, cell)?))
    }

    /// Whether the flags give starts without exits, or the reverse.
    pub fn has_lone_end(&self, exits: &ExitArgs) -> bool {
        self.start.is_empty() != exits.exit.is_empty()
    }

    /// Reads the maze, whether or not its ends can be told.
    pub fn read(&self, options: &ReadOptions) -> Result<Maze, ReadError> {
        read(&self.file, options)
    }

    /// Reads the maze and its starts, if there is room for a search and for a field of so many bytes
    /// a cell.
    pub fn load(&self, algorithm: Algorithm, field_bytes: u64) -> Result<Loaded> {
        match self.load_for(None, Budget::default().searches(&[algorithm], field_bytes))? {
            Fit::Loaded(loaded) => Ok(*loaded),
            Fit::TooLarge(why) => Err(why.into()),
        }
    }

    /// Reads the maze and its starts, and its exits too for a subcommand that has those, if it `fits`.
    pub fn load_for(
        &self,
        exits: Option<&ExitArgs>,
        fits: impl Fn(u64, u64, u64) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Result<Fit> {
        let began = Instant::now();
        match self.read(&self.options(exits)?.admit_with_costs(fits)) {
            Err(error) if error.kind() == ReadErrorKind::OverBudget => {
                Ok(Fit::TooLarge(self.too_large(&error)))
            }
            maze => {
                let with_ends = if exits.is_some() { Loaded::new } else { Loaded::for_flood };
                let loaded = maze.and_then(|maze| with_ends(maze, began.elapsed()));
                Ok(Fit::Loaded(Box::new(loaded.map_err(|error| self.named(error))?)))
            }
        }
    }

    pub fn too_large(&self, error: &ReadError) -> String {
        format!("{} does not fit in memory: {error}", name(&self.file))
    }

    pub fn named(&self, error: ReadError) -> String {
        named(&self.file, error)
    }
}

fn parsed<T, E: Display>(
    flag: &str,
    values: &[String],
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, String> {
    values.iter().map(|text| parse(text).map_err(|why| format!("{flag}: {why}"))).collect()
}

pub fn read(file: &Path, options: &ReadOptions) -> Result<Maze, ReadError> {
    let stage = Stage::begin("loading", Unit::Bytes);
    match is_stdin(file) {
        true => options.read(stage.reader(io::stdin())),
        false => options.clone().on_progress(stage.callback()).open(file),
    }
}

pub fn named(file: &Path, error: ReadError) -> String {
    format!("{}: {}", name(file), hints::with_flags(&error.message()))
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// What messages call an input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}
