//! The mazes of a study: generated from seeds, or the user's files.

use std::path::Path;
use std::rc::Rc;

use mazerace::format::{ReadError, ReadOptions};
use mazerace::generate::{Family, Generator};
use mazerace::{Algorithm, Grid, Point, Query};

use crate::Result;
use crate::args::budget::Budget;
use crate::io::input;

/// A grid and its ends.
pub struct Maze {
    pub grid: Grid,
    pub starts: Vec<Point>,
    pub exits: Vec<Point>,
}

impl Maze {
    pub fn query(&self) -> Query {
        Query::many(self.starts.iter().copied(), self.exits.iter().copied())
    }
}

/// The mazes whose results are pooled: those that differ only by their seed, or one file.
pub enum Kind {
    Generated(Recipe),
    File { name: String, maze: Rc<Maze> },
}

#[derive(Clone, Copy)]
pub struct Recipe {
    pub family: Family,
    pub size: (u64, u64),
    pub loops: Option<f64>,
}

impl Kind {
    pub fn read(file: &Path, options: &ReadOptions) -> Result<Self> {
        let name = input::name(file);
        let read = || -> Result<Maze, ReadError> {
            let fits = Budget::default().searches(&[Algorithm::Bfs], 0);
            let maze = input::read(file, &options.clone().admit_with_costs(fits))?;
            let (starts, exits) = (maze.starts()?.cells().to_vec(), maze.exits()?.cells().to_vec());
            Ok(Maze { grid: maze.into_grid(), starts, exits })
        };
        let maze = read().map_err(|error| input::named(file, error))?;
        Ok(Self::File { name, maze: Rc::new(maze) })
    }

    /// A file is the same maze for every seed.
    pub fn maze(&self, seed: u64) -> Result<Rc<Maze>> {
        let Recipe { family, size: (width, height), loops } = match self {
            Self::Generated(recipe) => *recipe,
            Self::File { maze, .. } => return Ok(Rc::clone(maze)),
        };
        let maze = Generator::new(family, width, height).seed(seed);
        let maze = loops.into_iter().fold(maze, Generator::loops);
        let maze = maze.memory_budget(Budget::default().bytes());
        let (starts, exits) = (vec![maze.start()], vec![maze.exit()]);
        Ok(Rc::new(Maze { grid: maze.grid()?, starts, exits }))
    }

    pub fn recipe(&self) -> Option<Recipe> {
        match self {
            Self::Generated(recipe) => Some(*recipe),
            Self::File { .. } => None,
        }
    }

    pub fn size(&self) -> (u64, u64) {
        match self {
            Self::Generated(recipe) => recipe.size,
            Self::File { maze, .. } => (maze.grid.width(), maze.grid.height()),
        }
    }

    /// What tables and charts call it. Neither a terminal nor SVG can take a control character.
    pub fn label(&self) -> String {
        match self {
            Self::Generated(recipe) => format!("{}, {}", recipe.unsized_label(), recipe.sides()),
            Self::File { name, .. } => name.replace(char::is_control, "\u{fffd}"),
        }
    }
}

impl Recipe {
    pub fn sides(self) -> String {
        format!("{}x{}", self.size.0, self.size.1)
    }

    pub fn unsized_label(self) -> String {
        let loops = self.loops.map(|loops| format!(", loops {loops}"));
        format!("{}{}", self.family, loops.unwrap_or_default())
    }
}
