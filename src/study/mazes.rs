//! The mazes of a study: generated from seeds, or the user's own.

use std::fmt;
use std::rc::Rc;

use super::plan::{distinct, given_or, invalid};
use super::{Study, Terrain};
use crate::generate::{Family, Generator};
use crate::{Algorithm, CancelToken, Error, Grid, MemoryBudget, Point, Query};

const USUAL_MAZES: u64 = 10;
/// A size at which a second thread pays, and as many mazes of it as leave a study within a minute.
const LARGE: ((u64, u64), u64) = ((4097, 4097), 3);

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
    pub family: Ground,
    pub size: (u64, u64),
    pub loops: Option<f64>,
    pub mazes: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Walls(Family),
    Costs(Terrain),
}

impl fmt::Display for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Walls(family) => family.fmt(f),
            Self::Costs(terrain) => terrain.fmt(f),
        }
    }
}

impl Kind {
    /// The kinds of a study, each checked. `with_large` adds [`LARGE`] to the default sizes.
    pub fn all(study: &Study, with_large: bool) -> Result<Vec<Self>, Error> {
        let mut families = distinct(&study.families);
        if families.is_empty() && study.terrains.is_empty() && study.given.is_empty() {
            families = vec![Family::Kruskal, Family::Braided, Family::Scattered];
        }
        if !study.loops.is_empty() && !families.contains(&Family::Braided) {
            return invalid("loops apply to the family braided only");
        }
        let sizes = given_or(&study.sizes, &[(257, 257), (1025, 1025)]);
        let mut sizes: Vec<_> = sizes.into_iter().map(|size| (size, USUAL_MAZES)).collect();
        sizes.extend((with_large && study.sizes.is_empty()).then_some(LARGE));
        sizes.sort_by_key(|&((width, height), _)| width.saturating_mul(height));
        let mut loops = given_or(&study.loops, &[0.1]);
        loops.sort_by(f64::total_cmp);
        let terrains = distinct(&study.terrains).into_iter().map(Ground::Costs);
        let grounds: Vec<_> = families.into_iter().map(Ground::Walls).chain(terrains).collect();

        let mut kinds = Vec::new();
        for (size, mazes) in sizes {
            let mazes = study.mazes.unwrap_or(mazes);
            for &family in &grounds {
                let kind = |loops| Self::Generated(Recipe { family, size, loops, mazes });
                match family {
                    Ground::Walls(Family::Braided) => {
                        kinds.extend(loops.iter().map(|&share| kind(Some(share))));
                    }
                    _ => kinds.push(kind(None)),
                }
            }
        }
        for (name, maze) in &study.given {
            kinds.push(Self::File { name: name.clone(), maze: Rc::clone(maze) });
        }
        kinds.iter().try_for_each(Self::check)?;
        Ok(kinds)
    }

    /// Fails if its mazes cannot be made, or lack an end.
    fn check(&self) -> Result<(), Error> {
        let size @ (width, height) = self.size();
        match self {
            Self::Generated(recipe @ Recipe { family: Ground::Walls(family), .. }) => {
                recipe.generator(*family).check_for_grid()
            }
            Self::Generated(_) => {
                Grid::check_size(width, height)?;
                let budget = MemoryBudget::available();
                let search = budget.search_needs(width, height, Algorithm::Dijkstra);
                budget.afford(search.saturating_add(width.saturating_mul(height)))
            }
            Self::File { name, maze } => {
                for (role, ends) in [("start", &maze.starts), ("exit", &maze.exits)] {
                    if ends.is_empty() {
                        return invalid(format!("{name} has no {role}"));
                    }
                    ends.iter().try_for_each(|end| end.require(role, size))?;
                }
                Ok(())
            }
        }
    }

    /// A file is the same maze for every seed.
    pub fn maze(&self, seed: u64, token: &CancelToken) -> Result<Rc<Maze>, Error> {
        let recipe = match self {
            Self::Generated(recipe) => *recipe,
            Self::File { maze, .. } => return Ok(Rc::clone(maze)),
        };
        let (grid, start, exit) = match (recipe.family, recipe.size) {
            (Ground::Walls(family), _) => {
                let maze = recipe.generator(family).seed(seed).cancel_token(token);
                (maze.grid()?, maze.start(), maze.exit())
            }
            (Ground::Costs(terrain), (width, height)) => {
                let grid = terrain.grid(width, height, seed)?;
                (grid, Point::new(0, 0), Point::new(width - 1, height - 1))
            }
        };
        Ok(Rc::new(Maze { grid, starts: vec![start], exits: vec![exit] }))
    }

    pub fn recipe(&self) -> Option<Recipe> {
        match self {
            Self::Generated(recipe) => Some(*recipe),
            Self::File { .. } => None,
        }
    }

    pub fn mazes(&self) -> u64 {
        self.recipe().map_or(1, |recipe| recipe.mazes)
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
    fn generator(self, family: Family) -> Generator {
        let maze = Generator::new(family, self.size.0, self.size.1);
        let maze = maze.memory_budget(MemoryBudget::available().bytes());
        match self.loops {
            Some(loops) => maze.loops(loops),
            None => maze,
        }
    }

    pub fn sides(self) -> String {
        format!("{}x{}", self.size.0, self.size.1)
    }

    pub fn unsized_label(self) -> String {
        let loops = self.loops.map(|loops| format!(", loops {loops}"));
        format!("{}{}", self.family, loops.unwrap_or_default())
    }
}
