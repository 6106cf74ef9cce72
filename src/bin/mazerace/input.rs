//! The maze file and its ends: the flags that every subcommand reads a maze by.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mazerace::Point;
use mazerace::format::{Ends, Maze, ReadError, ReadOptions};

use crate::Result;
use crate::progress::{Stage, Unit};
use crate::text_args::TextArgs;

#[derive(clap::Args)]
pub struct MazeArgs {
    /// The maze: an image, text or a map; - is standard input
    pub file: PathBuf,
    /// Start at this cell, in place of the file's start; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Vec<Point>,
    #[command(flatten)]
    text: TextArgs,
}

#[derive(clap::Args)]
pub struct ExitArgs {
    /// End at this cell, in place of the file's exit; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    exit: Vec<Point>,
}

/// A maze whose ends are known.
pub struct Loaded {
    pub maze: Maze,
    pub starts: Ends,
    /// None for a flood.
    pub exits: Option<Ends>,
    pub elapsed: Duration,
}

impl MazeArgs {
    /// How the flags ask for the maze to be read.
    pub fn options(&self, exits: Option<&ExitArgs>) -> ReadOptions {
        let options = self.text.options().starts(self.start.iter().copied());
        match exits {
            Some(args) => options.exits(args.exit.iter().copied()),
            None => options.without_exits(),
        }
    }

    /// Reads the maze, whether or not its ends can be told.
    pub fn read(&self, options: &ReadOptions) -> Result<Maze> {
        read(&self.file, options)
    }

    /// Reads the maze and its starts, and its exits too for a subcommand that has those.
    pub fn load(&self, exits: Option<&ExitArgs>) -> Result<Loaded> {
        let began = Instant::now();
        let maze = self.read(&self.options(exits))?;
        let elapsed = began.elapsed();
        let ends = |ends: Result<&Ends, _>| ends.cloned().map_err(|error| named(&self.file, error));
        let starts = ends(maze.starts())?;
        let exits = exits.map(|_| ends(maze.exits())).transpose()?;
        Ok(Loaded { maze, starts, exits, elapsed })
    }
}

pub fn read(file: &Path, options: &ReadOptions) -> Result<Maze> {
    let stage = Stage::begin("loading", Unit::Bytes);
    let maze = match is_stdin(file) {
        true => options.read(stage.reader(io::stdin())),
        false => options.clone().on_progress(stage.callback()).open(file),
    };
    Ok(maze.map_err(|error| named(file, error))?)
}

fn named(file: &Path, error: ReadError) -> String {
    format!("{}: {error}", name(file))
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
