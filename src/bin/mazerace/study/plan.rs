//! What a study will run: the flags, checked, with their defaults filled in.

use mazerace::generate::Family;
use mazerace::{Algorithm, Solver};

use super::args::Args;
use super::mazes::{Kind, Recipe};
use crate::Result;
use crate::args::vectors::VectorArgs;
use crate::summary::units::count;

/// Whether workers are threads. Results of the two modes are never pooled.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Real,
    Simulated,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Real => "real",
            Self::Simulated => "simulated",
        }
    }
}

/// One way to search a maze.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub mode: Mode,
    pub algorithm: Algorithm,
    pub workers: usize,
    /// The algorithm has no use for a second worker, so it has no other setting in this mode.
    pub sequential: bool,
}

pub struct Plan {
    pub kinds: Vec<Kind>,
    /// In order of mode, then algorithm as given, then workers.
    pub settings: Vec<Setting>,
    /// Of each generated kind.
    pub mazes: u64,
    pub first_seed: u64,
    pub first_schedule: u64,
    pub repeats: u64,
    pub warmup: u64,
    pub cores: usize,
    pub vectors: VectorArgs,
    pub warning: Option<String>,
}

impl Plan {
    pub fn new(args: &Args) -> Result<Self> {
        let cores = Solver::new().threads();
        let settings = settings(args, cores);
        if args.warmup.is_some() && settings.iter().all(|setting| setting.mode != Mode::Real) {
            return Err("--warmup applies to real threads only: add --threads".into());
        }
        let mut kinds: Vec<Kind> = recipes(args)?.into_iter().map(Kind::Generated).collect();
        // A size or share that cannot be made is refused before an earlier study is replaced.
        kinds.iter().try_for_each(|kind| kind.maze(0).map(drop))?;
        let options = args.reading.options().starts(args.start.clone()).exits(args.exit.clone());
        for file in distinct(&args.files) {
            kinds.push(Kind::read(&file, &options)?);
        }
        Ok(Self {
            warning: warning(args, &settings, cores),
            kinds,
            settings,
            mazes: args.mazes.unwrap_or(10),
            first_seed: args.seed.unwrap_or(1),
            first_schedule: args.schedule_seed,
            repeats: args.repeats,
            warmup: args.warmup.unwrap_or(1),
            cores,
            vectors: args.vectors,
        })
    }

    /// Each maze's kind and seed. Kinds take turns, so a study cut short has some of each.
    pub fn order(&self) -> impl Iterator<Item = (usize, u64)> {
        (0..self.mazes).flat_map(move |turn| {
            (0..self.kinds.len())
                .filter(move |&kind| turn == 0 || self.kinds[kind].recipe().is_some())
                .map(move |kind| (kind, self.first_seed.wrapping_add(turn)))
        })
    }

    /// The rows of a whole `runs.csv`.
    pub fn rows(&self) -> u64 {
        self.order().count() as u64 * self.settings.len() as u64 * self.repeats
    }

    pub fn settings_in(&self, mode: Mode) -> impl Iterator<Item = Setting> {
        self.settings.iter().copied().filter(move |setting| setting.mode == mode)
    }
}

fn warning(args: &Args, settings: &[Setting], cores: usize) -> Option<String> {
    let asks_for_more = args.threads.iter().chain(&args.simulate).any(|&workers| workers > 1);
    if asks_for_more && settings.iter().all(|setting| setting.sequential) {
        return Some("None of these searches is parallel, so each runs with one worker.".into());
    }
    let real = settings.iter().filter(|setting| setting.mode == Mode::Real);
    let most = real.map(|setting| setting.workers).max().filter(|&most| most > cores)?;
    Some(format!(
        "{most} threads outnumber this machine's {}, so their times show threads taking turns, \
         not a speedup. --simulate runs more workers than there are cores.",
        count(cores as u64, "core")
    ))
}

fn recipes(args: &Args) -> Result<Vec<Recipe>> {
    let generates = args.files.is_empty() || !args.family.is_empty();
    if !generates {
        let given = [
            ("--size", !args.size.is_empty()),
            ("--loops", !args.loops.is_empty()),
            ("--mazes", args.mazes.is_some()),
            ("--seed", args.seed.is_some()),
        ];
        return match given.iter().find(|(_, given)| *given) {
            Some((flag, _)) => {
                Err(format!("{flag} applies to generated mazes, not to files: add --family").into())
            }
            None => Ok(Vec::new()),
        };
    }
    let families = given_or(&args.family, &[Family::Kruskal, Family::Braided, Family::Scattered]);
    if !args.loops.is_empty() && !families.contains(&Family::Braided) {
        return Err("--loops applies to braided only: add it to --family".into());
    }
    let mut sizes = given_or(&args.size, &[(257, 257), (1025, 1025)]);
    sizes.sort_by_key(|&(width, height)| width.saturating_mul(height));
    let mut loops = given_or(&args.loops, &[0.1]);
    loops.sort_by(f64::total_cmp);

    let mut recipes = Vec::new();
    for size in sizes {
        for &family in &families {
            let recipe = |loops| Recipe { family, size, loops };
            match family {
                Family::Braided => recipes.extend(loops.iter().map(|&share| recipe(Some(share)))),
                _ => recipes.push(recipe(None)),
            }
        }
    }
    Ok(recipes)
}

fn settings(args: &Args, cores: usize) -> Vec<Setting> {
    let doubling = (0..).map(|power| 1 << power).take_while(|&threads| threads < cores);
    let usual: Vec<usize> = doubling.chain([cores]).filter(|_| args.simulate.is_empty()).collect();
    let modes = [
        (Mode::Real, given_or(&args.threads, &usual)),
        (Mode::Simulated, distinct(&args.simulate)),
    ];

    let mut settings = Vec::new();
    for (mode, mut counts) in modes.into_iter().filter(|(_, counts)| !counts.is_empty()) {
        counts.sort_unstable();
        for algorithm in distinct(&args.algo) {
            let sequential = !algorithm.is_parallel();
            let counts = if sequential { &[1] } else { counts.as_slice() };
            let setting = |&workers| Setting { mode, algorithm, workers, sequential };
            settings.extend(counts.iter().map(setting));
        }
    }
    settings
}

fn given_or<T: Clone + PartialEq>(given: &[T], usual: &[T]) -> Vec<T> {
    distinct(if given.is_empty() { usual } else { given })
}

/// The items in their order, each once.
pub fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    let firsts = items.iter().enumerate().filter(|&(i, item)| !items[..i].contains(item));
    firsts.map(|(_, item)| item.clone()).collect()
}
