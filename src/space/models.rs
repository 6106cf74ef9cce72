//! Loom models of the searches of a space, on the shipped code with eager thresholds.

use super::{Outcome, Query, Space};
use crate::engine::Tuning;
use crate::sync::Table;
use crate::sync::models::{Witness, both, check};
use crate::{NoPath, Solver, Status};

/// State 0 is the start.
struct Graph {
    successors: &'static [&'static [usize]],
    goals: &'static [usize],
    caller: loom::thread::ThreadId,
    helped: Witness,
}

impl Graph {
    fn new(
        successors: &'static [&'static [usize]],
        goals: &'static [usize],
        helped: &Witness,
    ) -> Self {
        let (caller, helped) = (loom::thread::current().id(), helped.clone());
        Self { successors, goals, caller, helped }
    }

    fn solve(&self, query: Query) -> Outcome<usize> {
        Solver::tuned(Tuning::eager(2)).solve_space(self, &query).unwrap()
    }
}

impl Space for Graph {
    type State = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        [0]
    }

    fn successors(&self, &state: &usize) -> impl IntoIterator<Item = usize> {
        self.helped.note(loom::thread::current().id() != self.caller);
        self.successors[state].iter().copied()
    }

    fn is_goal(&self, &state: &usize) -> bool {
        self.goals.contains(&state)
    }
}

/// Checks a model, and that the second worker took part in some schedule.
fn check_shared(preemptions: usize, model: impl Fn(&Witness) + Send + Sync + 'static) {
    let helped = Witness::default();
    let witness = helped.clone();
    check(preemptions, move || model(&witness));
    helped.assert_seen("a state expanded by the second worker");
}

/// Two branches that both lead to 5, each with a state that only it leads to.
const FORK: &[&[usize]] = &[&[1, 2], &[3, 5], &[4, 5], &[6], &[7], &[], &[], &[]];

#[test]
fn a_state_is_won_once_and_keeps_its_winner_as_parent() {
    check(3, || {
        let table = Table::new(2);
        let won = both(|worker| {
            let (mut claims, mut won) = (table.claims(), Vec::new());
            table.claim(&mut claims, worker, 1);
            table.claim(&mut claims, 9, 0);
            table.settle(&mut claims, &[worker], &mut won).unwrap();
            won
        });
        assert_eq!(won[0].len() + won[1].len(), 3);
        assert_eq!(table.lineage(9), Some(vec![usize::from(won[1].contains(&9)), 9]));
    });
}

#[test]
fn the_levels_of_a_space_lose_no_state() {
    check_shared(2, |helped| {
        let outcome = Graph::new(FORK, &[], helped).solve(Query::shortest());
        assert_eq!((outcome.status(), outcome.visited()), (Status::NoPath(NoPath::Unreachable), 8));
    });
}

#[test]
fn a_race_through_a_space_loses_no_state() {
    check_shared(2, |helped| {
        let outcome = Graph::new(FORK, &[], helped).solve(Query::race());
        assert_eq!((outcome.status(), outcome.visited()), (Status::NoPath(NoPath::Unreachable), 8));
    });
}

/// Two branches with a leaf each.
const LEAVES: &[&[usize]] = &[&[1, 2], &[3], &[4], &[], &[]];

#[test]
fn the_cap_on_states_is_exact() {
    check_shared(3, |helped| {
        let outcome = Graph::new(LEAVES, &[], helped).solve(Query::shortest().max_states(4));
        assert_eq!((outcome.status(), outcome.visited()), (Status::Capped, 4));
    });
}

#[test]
fn a_goal_of_a_space_is_reported_whoever_meets_it() {
    for query in [Query::race, Query::shortest] {
        check_shared(2, move |helped| {
            let path = Graph::new(LEAVES, &[3, 4], helped).solve(query()).into_path().unwrap();
            assert!(path == [0, 1, 3] || path == [0, 2, 4]);
        });
    }
}
