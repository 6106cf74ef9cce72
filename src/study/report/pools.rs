//! The runs, pooled by kind of maze and setting, and the measures taken of each pool.

use std::collections::BTreeMap;

use super::chart::Badge;
use super::gains::Gains;
use super::statistics::{self, Estimate};
use crate::report::count;
use crate::study::plan::{Mode, Plan, Setting};
use crate::study::run::{Counters, Run};

pub struct Results<'a> {
    pub plan: &'a Plan,
    /// In the order in which they ran, so a maze's runs lie together.
    pub runs: &'a [Run],
}

impl Results<'_> {
    /// Those that have runs.
    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        let has_runs = |&mode: &Mode| self.runs.iter().any(|run| run.setting.mode == mode);
        [Mode::Real, Mode::Simulated].into_iter().filter(has_runs)
    }

    pub fn badge(&self, setting: Setting) -> Badge {
        Badge { number: setting.entrant, label: self.plan.entrants[setting.entrant].label.clone() }
    }

    /// A sentence for each search and kind of maze whose figures are wholly or partly another search's.
    pub fn handovers(&self) -> Vec<String> {
        let mut counts: BTreeMap<(usize, &str), BTreeMap<&str, usize>> = BTreeMap::new();
        for run in self.runs.iter().filter(|run| run.is_trial()) {
            let name = &self.plan.entrants[run.setting.entrant].name[..];
            let answerer = run.effort.answered_by.map_or(name, |search| search.name());
            *counts.entry((run.kind, name)).or_default().entry(answerer).or_default() += 1;
        }
        let note = |((kind, name), answerers): ((usize, &str), BTreeMap<&str, usize>)| {
            let all: usize = answerers.values().sum();
            let others = answerers.iter().filter(|(answerer, _)| **answerer != name);
            let others: Vec<_> =
                others.map(|(other, runs)| format!("to {other} in {runs}")).collect();
            let (maze, runs) = (self.plan.kinds[kind].label(), count(all as u64, "run"));
            (!others.is_empty()).then(|| {
                format!("On {maze}, {name} handed over {} of {runs}.", others.join(" and "))
            })
        };
        counts.into_iter().filter_map(note).collect()
    }

    pub fn pool(&self, kind: usize, setting: Setting) -> Pool<'_> {
        Pool { results: self, kind, setting }
    }
}

/// The runs of one setting on one kind of maze.
#[derive(Clone, Copy)]
pub struct Pool<'a> {
    results: &'a Results<'a>,
    kind: usize,
    pub setting: Setting,
}

impl<'a> Pool<'a> {
    fn runs(self) -> impl Iterator<Item = &'a Run> {
        let runs = self.results.runs.iter();
        runs.filter(move |run| run.kind == self.kind && run.setting == self.setting)
    }

    pub fn trials(self) -> impl Iterator<Item = &'a Run> {
        self.runs().filter(|run| run.is_trial())
    }

    pub fn counters(self) -> impl Iterator<Item = &'a Counters> {
        self.runs().filter_map(Run::counters)
    }

    /// Whether the search can return a path that is not shortest.
    pub fn may_stray(self) -> bool {
        self.trials().any(|run| run.length.is_some() && !run.effort.proven)
    }

    pub fn time(self) -> Option<Estimate> {
        statistics::median(self.trials().map(Run::time))
    }

    pub fn visited(self) -> Option<Estimate> {
        statistics::median(self.trials().map(Run::visited))
    }

    pub fn stretch(self) -> Option<Estimate> {
        statistics::distribution(self.trials().filter_map(Run::stretch))
    }

    /// How often the path was a shortest one. Repeats on one generated maze are not independent,
    /// so the interval counts mazes. A file's only chance is the schedule, so there it counts runs.
    pub fn shortest(self) -> Option<Estimate> {
        let found: Vec<&Run> = self.trials().filter(|run| run.length.is_some()).collect();
        let hits = found.iter().filter(|run| run.is_shortest() == Some(true)).count();
        let independent = match self.results.plan.kinds[self.kind].recipe() {
            Some(_) => found.chunk_by(|a, b| a.seed == b.seed).count(),
            None => found.len(),
        };
        statistics::percentage(hits as f64 / found.len() as f64, independent)
    }

    /// None for the fewest workers of its search, which the others are compared with.
    pub fn gains(self) -> Option<Gains<'a>> {
        let Setting { mode, entrant, workers, .. } = self.setting;
        let fewest = self.results.plan.settings_in(mode).find(|it| it.entrant == entrant)?;
        if fewest == self.setting {
            return None;
        }
        let pools = [Self { setting: fewest, ..self }, self];
        let [bases, runs] = pools.map(|pool| pool.trials().collect::<Vec<_>>());
        let same_maze = |a: &&Run, b: &&Run| a.seed == b.seed;
        let mazes = bases.chunk_by(same_maze).zip(runs.chunk_by(same_maze));
        let mazes = mazes.map(|(bases, runs)| [bases.to_vec(), runs.to_vec()]).collect();
        Some(Gains { mazes, workers: [fewest.workers, workers] })
    }
}
