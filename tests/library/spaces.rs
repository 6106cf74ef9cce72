//! Searches of a user's space: their limits, and code that misbehaves.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use mazerace::space::{Query, Space};
use mazerace::{CancelToken, Error, Solver, Status};

/// A binary tree without end or goal, which shows each state that it expands to a closure.
struct Endless<F>(F);

impl<F: Fn(u64) + Sync> Space for Endless<F> {
    type State = u64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }

    fn successors(&self, &state: &u64) -> impl IntoIterator<Item = u64> {
        self.0(state);
        // Modulo a prime, so that a deep search does not run out of bits.
        [0, 1].map(move |bit| (2 * state + bit) % 1_000_000_000_000_000_003)
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

/// Every number below `fan` is one step from every other.
struct Clique {
    starts: u64,
    fan: u64,
    goal: u64,
}

impl Space for Clique {
    type State = u64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        0..self.starts
    }

    fn successors(&self, _: &u64) -> impl IntoIterator<Item = u64> {
        0..self.fan
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == self.goal
    }
}

fn each_search(test: impl Fn(&mut Solver, Query)) {
    for threads in [1, 2, 8] {
        let mut solver = Solver::with_threads(threads).unwrap();
        test(&mut solver, Query::shortest());
        test(&mut solver, Query::race());
    }
}

/// Calls `then` at the 5000th expansion, when the workers have been woken.
fn midway(then: impl Fn() + Sync) -> impl Space<State = u64> {
    let calls = std::sync::atomic::AtomicU64::new(0);
    Endless(move |_| {
        if calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 5000 {
            then();
        }
    })
}

#[test]
fn a_token_stops_a_search_without_end() {
    each_search(|solver, query| {
        let token = CancelToken::new();
        let (space, query) = (midway(|| token.cancel()), query.cancel_token(&token));
        let outcome = solver.solve_space(&space, &query).unwrap();
        assert_eq!(outcome.status(), Status::Cancelled);
        assert!(outcome.visited() > 4000);
        let outcome = solver.solve_space(&space, &query).unwrap();
        assert_eq!((outcome.status(), outcome.visited()), (Status::Cancelled, 0));
    });
}

#[test]
fn a_deadline_or_a_timeout_stops_a_search_without_end() {
    each_search(|solver, query| {
        let wait = Duration::from_millis(5);
        for query in [query.clone().deadline(Instant::now() + wait), query.timeout(wait)] {
            let outcome = solver.solve_space(&Endless(|_| {}), &query).unwrap();
            assert_eq!((outcome.status(), outcome.path()), (Status::TimedOut, None));
        }
    });
}

#[test]
fn the_cap_stops_endless_levels_successors_and_starts() {
    each_search(|solver, query| {
        let (query, goal) = (query.max_states(20_000), u64::MAX);
        let outcomes = [
            solver.solve_space(&Endless(|_| {}), &query),
            solver.solve_space(&Clique { starts: 1, fan: u64::MAX, goal }, &query),
            solver.solve_space(&Clique { starts: u64::MAX, fan: 0, goal }, &query),
        ];
        for outcome in outcomes.map(Result::unwrap) {
            assert_eq!((outcome.status(), outcome.visited()), (Status::Capped, 20_000));
        }
    });
}

#[test]
fn a_state_with_very_many_successors_is_the_parent_of_all() {
    each_search(|solver, query| {
        for goal in [5, 19_999] {
            let outcome = solver.solve_space(&Clique { starts: 1, fan: 20_000, goal }, &query);
            assert_eq!(outcome.unwrap().into_path(), Some(vec![0, goal]));
        }
    });
}

#[test]
fn a_space_with_no_start_is_an_error() {
    let result = Solver::new().solve_space(&Clique { starts: 0, fan: 1, goal: 0 }, &Query::race());
    assert_eq!(result.unwrap_err(), Error::Invalid("the space has no start".into()));
}

#[test]
fn a_panic_reaches_the_caller_and_spares_the_solver() {
    each_search(|solver, query| {
        let space = midway(|| resume_unwind(Box::new("planted")));
        let panic = catch_unwind(AssertUnwindSafe(|| solver.solve_space(&space, &query)));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"planted"));
        let outcome = solver.solve_space(&Endless(|_| {}), &query.max_states(9000)).unwrap();
        assert_eq!(outcome.status(), Status::Capped);
    });
}

/// The search has no end, so sooner or later the other worker takes part.
#[test]
fn the_solver_lends_the_same_worker_to_every_race_and_passes_on_its_panic() {
    let (caller, helpers) = (thread::current().id(), Mutex::new(HashSet::new()));
    let space = Endless(|_| {
        if thread::current().id() != caller {
            helpers.lock().unwrap().insert(thread::current().id());
            resume_unwind(Box::new("planted"));
        }
    });
    let mut solver = Solver::with_threads(2).unwrap();
    for _ in 0..3 {
        let panic = catch_unwind(AssertUnwindSafe(|| solver.solve_space(&space, &Query::race())));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"planted"));
    }
    assert_eq!(helpers.lock().unwrap().len(), 1);
}

#[test]
fn a_state_that_is_not_equal_to_itself_is_an_error() {
    #[derive(Debug, Clone, PartialEq)]
    struct Float(f64);
    impl Eq for Float {}
    impl std::hash::Hash for Float {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    impl Space for Float {
        type State = Self;
        fn starts(&self) -> impl IntoIterator<Item = Self> {
            [self.clone()]
        }
        fn successors(&self, _: &Self) -> impl IntoIterator<Item = Self> {
            []
        }
        fn is_goal(&self, _: &Self) -> bool {
            true
        }
    }
    let error = Solver::new().solve_space(&Float(f64::NAN), &Query::shortest()).unwrap_err();
    assert!(error.to_string().contains("Clone, Eq and Hash must agree"), "{error}");
}
