//! What more workers gain: each run against those of the same search and maze with the fewest.

use super::statistics::{self, Estimate};
use crate::study::run::Run;

pub struct Gains<'a> {
    /// For each maze, the runs with the fewest workers, and those with more. Neither list is empty.
    pub mazes: Vec<[Vec<&'a Run>; 2]>,
    /// The workers of each.
    pub workers: [usize; 2],
}

impl Gains<'_> {
    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.mazes.iter().flat_map(|[_, runs]| runs).copied()
    }

    /// The runs in which no second worker worked, and all the runs.
    pub fn alone_of_all(&self) -> [usize; 2] {
        [self.runs().filter(|run| !run.effort.shared).count(), self.runs().count()]
    }

    pub fn alone(&self) -> Option<Estimate> {
        let [alone, all] = self.alone_of_all();
        (all > 0).then(|| Estimate::exact(100.0 * alone as f64 / all as f64))
    }

    pub fn speedup(&self) -> Option<Estimate> {
        self.mean(Run::time)
    }

    /// The part of the speedup that comes of visiting fewer cells.
    pub fn fewer(&self) -> Option<Estimate> {
        self.mean(Run::visited)
    }

    /// The rest of it.
    pub fn faster(&self) -> Option<Estimate> {
        self.mean(|run| run.time() / run.visited())
    }

    /// The cells visited, over those of the fewest workers.
    pub fn overhead(&self) -> Option<Estimate> {
        self.mean(|run| 1.0 / run.visited())
    }

    pub fn spread(&self) -> Option<Estimate> {
        statistics::distribution(self.factors(Run::time)?.concat())
    }

    /// The percentage of runs that gained more than their count of workers.
    pub fn superlinear(&self) -> Option<Estimate> {
        let linear = self.workers[1] as f64 / self.workers[0] as f64;
        let mazes = self.factors(Run::time)?;
        let all = mazes.concat();
        let share = all.iter().filter(|&&gain| gain > linear).count() as f64 / all.len() as f64;
        statistics::percentage(share, if mazes.len() == 1 { all.len() } else { mazes.len() })
    }

    /// For each maze and run, how many times less its cost is. A run that shared nothing did the work
    /// of one worker, so what the clock says of it is noise. None if no run shared anything.
    fn factors(&self, cost: fn(&Run) -> f64) -> Option<Vec<Vec<f64>>> {
        self.runs().find(|run| run.effort.shared)?;
        let factors = self.mazes.iter().map(|[bases, runs]| {
            let base = statistics::geometric_mean(bases.iter().map(|run| cost(run)));
            let is_noise = |run: &Run| !run.effort.shared && self.workers[0] == 1;
            let factors = runs.iter().map(|run| if is_noise(run) { 1.0 } else { base / cost(run) });
            factors.filter(|factor| factor.is_normal()).collect::<Vec<_>>()
        });
        Some(factors.filter(|factors| !factors.is_empty()).collect())
    }

    /// Repeats on one maze share its luck, so the interval is over mazes. For a single maze it is
    /// over the repeats, on both sides of the ratio.
    fn mean(&self, cost: fn(&Run) -> f64) -> Option<Estimate> {
        match (&self.factors(cost)?[..], &self.mazes[..]) {
            ([factors], [[bases, _]]) => {
                let bases: Vec<f64> = bases.iter().map(|run| cost(run)).collect();
                statistics::mean_factor(factors, Some(&bases))
            }
            (mazes, _) => {
                let mean = |factors: &Vec<f64>| statistics::geometric_mean(factors.iter().copied());
                statistics::mean_factor(&mazes.iter().map(mean).collect::<Vec<_>>(), None)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Status;
    use crate::study::plan::{Mode, Setting};
    use crate::study::run::Effort;

    fn run((milliseconds, visited, shared): (u64, u64, bool)) -> Run {
        let effort = Effort {
            answered_by: None,
            status: Status::Found,
            proven: false,
            visited,
            shared,
            elapsed: Duration::from_millis(milliseconds),
            counters: None,
        };
        let setting = Setting { mode: Mode::Real, entrant: 0, workers: 2, sequential: false };
        Run { kind: 0, seed: 0, setting, repeat: 1, length: None, least: None, effort }
    }

    fn hundredths(estimate: Option<Estimate>) -> [f64; 3] {
        let Estimate { value, bar: [low, high], .. } = estimate.unwrap();
        [low, value, high].map(|figure| (100.0 * figure).round())
    }

    #[test]
    fn a_run_that_shared_nothing_gains_nothing() {
        let [base, lucky, shared] = [(80, 100, false), (10, 100, false), (20, 400, true)].map(run);
        let pair = |run| [vec![&base], vec![run]];
        let alone = Gains { mazes: vec![pair(&lucky), pair(&lucky)], workers: [1, 2] };
        assert_eq!([alone.speedup(), alone.spread(), alone.superlinear()], [None; 3]);
        assert_eq!(alone.alone_of_all(), [2, 2]);

        let mixed = Gains { mazes: vec![pair(&lucky), pair(&shared)], workers: [1, 2] };
        let middles = [mixed.speedup(), mixed.overhead(), mixed.faster(), mixed.superlinear()];
        assert_eq!(middles.map(|it| hundredths(it)[1]), [200.0, 200.0, 400.0, 5000.0]);
        assert_eq!(mixed.spread().unwrap().whisker.map(f64::round), [1.0, 4.0]);
    }

    #[test]
    fn the_interval_counts_mazes_or_the_repeats_of_a_single_one() {
        let [slow, base, fast] = [160, 80, 40].map(|time| run((time, 1, true)));
        let maze = |run| [vec![&base; 9], vec![run; 9]];
        // Logarithms of -1, 0 and 1 to the base 2: an error of 1 / √3, times 4.303.
        let mazes = Gains { mazes: vec![maze(&slow), maze(&base), maze(&fast)], workers: [1, 2] };
        assert_eq!(hundredths(mazes.speedup()), [18.0, 100.0, 560.0]);
        let noisy_base = vec![[vec![&slow, &base, &fast], vec![&base; 3]]];
        let single = Gains { mazes: noisy_base, workers: [1, 2] };
        assert_eq!(hundredths(single.speedup()), [18.0, 100.0, 560.0]);
    }
}
