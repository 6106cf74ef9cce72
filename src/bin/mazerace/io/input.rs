//! The maze file and its ends: the flags that every subcommand reads a maze by.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mazerace::format::{Ends, Maze, PbmFile, ReadError, ReadErrorKind, ReadOptions};
use mazerace::{Algorithm, Grid, Point, Query};

use crate::Result;
use crate::args::budget::Budget;
use crate::args::hints;
use crate::args::reading::ReadingArgs;
use crate::io::progress::{Stage, Unit};

#[derive(clap::Args)]
pub struct MazeArgs {
    /// The maze: an image, text or a map; - is standard input
    pub file: PathBuf,
    /// Start at this cell, in place of the file's start; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Vec<Point>,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(clap::Args)]
pub struct ExitArgs {
    /// End at this cell, in place of the file's exit; repeat for several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    exit: Vec<Point>,
}

/// A maze whose ends are known.
pub struct Loaded<G = Grid> {
    pub maze: Maze<G>,
    pub starts: Ends,
    /// None for a flood.
    pub exits: Option<Ends>,
    pub elapsed: Duration,
}

/// A maze, or why it does not fit in memory.
pub enum Fit {
    Loaded(Box<Loaded>),
    TooLarge(String),
}

impl MazeArgs {
    /// How the flags ask for the maze to be read.
    pub fn options(&self, exits: Option<&ExitArgs>) -> ReadOptions {
        let options = self.reading.options().starts(self.start.iter().copied());
        match exits {
            Some(args) => options.exits(args.exit.iter().copied()),
            None => options.without_exits(),
        }
    }

    /// Whether the flags give starts without exits, or the reverse.
    pub fn has_lone_end(&self, exits: &ExitArgs) -> bool {
        self.start.is_empty() != exits.exit.is_empty()
    }

    /// Reads the maze, whether or not its ends can be told.
    pub fn read(&self, options: &ReadOptions) -> Result<Maze, ReadError> {
        read(&self.file, options)
    }

    /// Reads the maze and its starts, and its exits too for a subcommand that has those.
    pub fn load(&self, exits: Option<&ExitArgs>) -> Result<Loaded> {
        match self.load_for(exits, Budget::default(), &[Algorithm::Auto])? {
            Fit::Loaded(loaded) => Ok(*loaded),
            Fit::TooLarge(why) => Err(why.into()),
        }
    }

    /// As [`load`](Self::load), if the budget has room for each of these searches.
    pub fn load_for(
        &self,
        exits: Option<&ExitArgs>,
        budget: Budget,
        algorithms: &[Algorithm],
    ) -> Result<Fit> {
        let began = Instant::now();
        match self.read(&self.options(exits).admit(budget.searches(algorithms))) {
            Err(error) if error.kind() == ReadErrorKind::OverBudget => {
                Ok(Fit::TooLarge(self.too_large(&error)))
            }
            maze => Ok(Fit::Loaded(Box::new(self.with_ends(maze, exits.is_some(), began)?))),
        }
    }

    /// Opens a maze for bands. `why` says that it does not fit.
    pub fn open_on_disk(&self, exits: &ExitArgs, why: &str) -> Result<Loaded<PbmFile>> {
        let (began, _stage) = (Instant::now(), Stage::begin("finding the ends", Unit::Bytes));
        if is_stdin(&self.file) {
            return Err(format!("{why}. Save it as a PBM file, which can be read by bands").into());
        }
        match self.options(Some(exits)).open_on_disk(&self.file) {
            Err(error) if error.kind() == ReadErrorKind::NotStreamable => {
                let convert = format!("mazerace convert {} NEW.pbm", name(&self.file));
                Err(format!("{why}. Convert it first, as {error}: {convert}").into())
            }
            maze => self.with_ends(maze, true, began),
        }
    }

    fn with_ends<G>(
        &self,
        maze: Result<Maze<G>, ReadError>,
        has_exits: bool,
        began: Instant,
    ) -> Result<Loaded<G>> {
        let (maze, elapsed) = (maze.map_err(|error| self.named(error))?, began.elapsed());
        let ends = |ends: Result<&Ends, _>| ends.cloned().map_err(|error| self.named(error));
        let starts = ends(maze.starts())?;
        let exits = has_exits.then(|| ends(maze.exits())).transpose()?;
        Ok(Loaded { maze, starts, exits, elapsed })
    }

    pub fn too_large(&self, error: &ReadError) -> String {
        format!("{} does not fit in memory: {error}", name(&self.file))
    }

    pub fn named(&self, error: ReadError) -> String {
        named(&self.file, error)
    }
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

impl<G> Loaded<G> {
    pub fn query(&self) -> Query {
        let exits = self.exits.iter().flat_map(|exits| exits.cells());
        Query::many(self.starts.cells().iter().copied(), exits.copied())
    }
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
