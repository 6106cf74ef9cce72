//! What a study will run: its design, checked, with the defaults filled in.

use super::Study;
use super::entrants::{self, Entrant, Method};
use super::mazes::Kind;
use crate::report::count;
use crate::solver::worker_count;
use crate::{Error, Knobs, Movement, Solver, Vectors};

/// The most mazes of a kind, repeats, and warm-up runs.
const MOST: u64 = 1_000_000;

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
    /// Its place in the plan's entrants.
    pub entrant: usize,
    pub workers: usize,
    /// The search has no use for a second worker, so it has no other setting in this mode.
    pub sequential: bool,
}

pub struct Plan {
    pub kinds: Vec<Kind>,
    pub entrants: Vec<Entrant>,
    /// In order of mode, then entrant, then workers.
    pub settings: Vec<Setting>,
    pub movement: Movement,
    pub has_costs: bool,
    /// Those that do not vary.
    pub knobs: Knobs,
    pub first_seed: u64,
    pub first_schedule: u64,
    pub repeats: u64,
    pub warmup: u64,
    pub cores: usize,
    pub vectors: Option<Vectors>,
    pub warning: Option<String>,
}

impl Plan {
    pub fn new(study: &Study) -> Result<Self, Error> {
        let Study { movement, repeats, warmup, vectors, .. } = *study;
        for (what, number, least) in [
            ("mazes", study.mazes.unwrap_or(1), 1),
            ("repeats", repeats, 1),
            ("warm-ups", warmup, 0),
        ] {
            if !(least..=MOST).contains(&number) {
                return invalid(format!("{number} {what}: use {least} to {MOST}"));
            }
        }
        for &workers in study.threads.iter().chain(&study.simulate) {
            worker_count(workers, "workers")?;
        }
        vectors.map_or(Ok(()), Vectors::check)?;

        let cores = Solver::new().threads();
        let has_costs =
            !study.terrains.is_empty() || study.given.iter().any(|(_, maze)| maze.grid.has_costs());
        let entrants = entrants::entrants(study, has_costs)?;
        let settings = settings(study, &entrants, cores);
        let is_plain = !has_costs && movement.corners().is_none();
        Ok(Self {
            kinds: Kind::all(study, is_plain && most_threads(&settings) > Some(1))?,
            warning: warning(study, &settings, cores),
            entrants,
            settings,
            movement,
            has_costs,
            knobs: study.knobs.clone(),
            first_seed: study.seed,
            first_schedule: study.schedule_seed,
            repeats,
            warmup,
            cores,
            vectors,
        })
    }

    /// Each maze's kind and seed. Kinds take turns, so a study cut short has some of each.
    pub fn order(&self) -> impl Iterator<Item = (usize, u64)> {
        (0..self.kinds.iter().map(Kind::mazes).max().unwrap_or(0)).flat_map(move |turn| {
            (0..self.kinds.len())
                .filter(move |&kind| turn < self.kinds[kind].mazes())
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

    /// The cores that its timed runs can use. None if nothing is timed.
    pub fn cores_needed(&self) -> Option<usize> {
        most_threads(&self.settings).map(|threads| threads.min(self.cores))
    }

    /// The rule of movement, as the flags name it.
    pub fn rule(&self) -> String {
        let moves = match self.movement.corners() {
            Some(corners) => format!("eight moves, corners {corners}"),
            None => "four moves".into(),
        };
        match self.has_costs {
            true => format!("{moves}, step cost {}", self.movement.pricing()),
            false => moves,
        }
    }
}

fn most_threads(settings: &[Setting]) -> Option<usize> {
    let real = settings.iter().filter(|setting| setting.mode == Mode::Real);
    real.map(|setting| setting.workers).max()
}

fn warning(study: &Study, settings: &[Setting], cores: usize) -> Option<String> {
    let asks_for_more = study.threads.iter().chain(&study.simulate).any(|&workers| workers > 1);
    if asks_for_more && settings.iter().all(|setting| setting.sequential) {
        return Some("None of these searches is parallel, so each runs with one worker.".into());
    }
    let most = most_threads(settings).filter(|&most| most > cores)?;
    Some(format!(
        "{most} threads outnumber this machine's {}, so their times show threads taking turns, \
         not a speedup. A simulation can have more workers than there are cores.",
        count(cores as u64, "core")
    ))
}

fn settings(study: &Study, entrants: &[Entrant], cores: usize) -> Vec<Setting> {
    let doubling = (0..).map(|power| 1 << power).take_while(|&threads| threads < cores);
    let usual: Vec<usize> = doubling.chain([cores]).filter(|_| study.simulate.is_empty()).collect();
    let modes = [
        (Mode::Real, given_or(&study.threads, &usual)),
        (Mode::Simulated, distinct(&study.simulate)),
    ];

    let mut settings = Vec::new();
    for (mode, mut counts) in modes.into_iter().filter(|(_, counts)| !counts.is_empty()) {
        counts.sort_unstable();
        for (entrant, &Entrant { method, is_parallel, .. }) in entrants.iter().enumerate() {
            let counts = match (mode, method) {
                (Mode::Simulated, Method::Own(_)) => &[][..],
                _ if is_parallel => &counts,
                _ => &[1],
            };
            let setting = |&workers| Setting { mode, entrant, workers, sequential: !is_parallel };
            settings.extend(counts.iter().map(setting));
        }
    }
    settings
}

pub fn invalid<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Invalid(why.into()))
}

pub fn given_or<T: Clone + PartialEq>(given: &[T], usual: &[T]) -> Vec<T> {
    distinct(if given.is_empty() { usual } else { given })
}

/// The items in their order, each once.
pub fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    let firsts = items.iter().enumerate().filter(|&(i, item)| !items[..i].contains(item));
    firsts.map(|(_, item)| item.clone()).collect()
}
