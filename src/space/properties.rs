//! Both searches against a plain BFS, on seeded random graphs. These are unit tests so that they
//! can lower the thresholds until small graphs are shared between workers.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Query, Space};
use crate::engine::Tuning;
use crate::{NoPath, Solver, Status};

/// Neither `Copy` nor `Default`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Node(Box<usize>);

/// Directed, with loops and repeated edges.
#[derive(Debug, Clone)]
struct Graph {
    edges: Vec<Vec<usize>>,
    starts: Vec<usize>,
    goals: Vec<usize>,
}

fn graphs() -> impl Strategy<Value = Graph> {
    (prop_oneof![1..12usize, 12..600usize], 2..7usize).prop_flat_map(|(nodes, degree)| {
        (vec(vec(0..nodes, 0..degree), nodes), vec(0..nodes, 1..4), vec(0..nodes, 0..3))
            .prop_map(|(edges, starts, goals)| Graph { edges, starts, goals })
    })
}

impl Graph {
    /// The steps to the nearest goal, and how many nodes can be reached.
    fn plain_bfs(&self) -> (Option<usize>, u64) {
        let mut steps = vec![None; self.edges.len()];
        let mut queue: VecDeque<_> = self.starts.iter().map(|&start| (start, 0)).collect();
        while let Some((node, distance)) = queue.pop_front() {
            if steps[node].is_none() {
                steps[node] = Some(distance);
                queue.extend(self.edges[node].iter().map(|&next| (next, distance + 1)));
            }
        }
        let nearest = self.goals.iter().filter_map(|&goal| steps[goal]).min();
        (nearest, steps.iter().flatten().count() as u64)
    }

    fn assert_path(&self, path: &[Node]) {
        assert!(self.starts.contains(&path[0].0) && self.goals.contains(&path[path.len() - 1].0));
        assert!(path.windows(2).all(|step| self.edges[*step[0].0].contains(&step[1].0)));
        assert_eq!(path.iter().collect::<HashSet<_>>().len(), path.len());
    }
}

/// A graph that fails if one search asks it the same question twice.
struct Strict<'a>(&'a Graph, Vec<AtomicU32>);

impl Strict<'_> {
    fn ask(&self, node: &Node, question: u32) {
        assert_eq!(self.1[*node.0].fetch_or(question, Relaxed) & question, 0, "{node:?} again");
    }
}

impl Space for Strict<'_> {
    type State = Node;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.0.starts.iter().map(|&start| Node(start.into()))
    }

    fn successors(&self, node: &Node) -> impl IntoIterator<Item = Node> {
        self.ask(node, 1);
        // Lets the other workers in, even where there is no core for them.
        if node.0.is_multiple_of(64) {
            std::thread::yield_now();
        }
        self.0.edges[*node.0].iter().map(|&next| Node(next.into()))
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.ask(node, 2);
        self.0.goals.contains(&node.0)
    }
}

fn agrees(solver: &mut Solver, graph: &Graph, query: Query) {
    let (nearest, reachable) = graph.plain_bfs();
    let mut solve = |cap| {
        let space = Strict(graph, graph.edges.iter().map(|_| AtomicU32::new(0)).collect());
        solver.solve_space(&space, &query.clone().max_states(cap)).unwrap()
    };
    let outcome = solve(reachable);
    if let Some(steps) = nearest {
        let path = outcome.path().expect("there is a path");
        graph.assert_path(path);
        assert_eq!((outcome.status(), outcome.is_shortest()), (Status::Found, query.shortest));
        assert!(!query.shortest || path.len() == steps + 1);
    } else {
        let unreachable = Status::NoPath(NoPath::Unreachable);
        assert_eq!((outcome.status(), outcome.visited()), (unreachable, reachable));
        let outcome = solve(reachable - 1);
        assert_eq!((outcome.status(), outcome.visited()), (Status::Capped, reachable - 1));
    }
}

#[test]
fn both_searches_agree_with_a_plain_bfs() {
    for threads in [1, 2, 3, 8] {
        let solver = std::cell::RefCell::new(Solver::tuned(Tuning::eager(threads)));
        let rng_seed = RngSeed::Fixed(threads as u64);
        let config = Config { cases: 64, rng_seed, failure_persistence: None, ..Config::default() };
        let result = TestRunner::new(config).run(&graphs(), |graph| {
            agrees(&mut solver.borrow_mut(), &graph, Query::shortest());
            agrees(&mut solver.borrow_mut(), &graph, Query::race());
            Ok(())
        });
        result.unwrap();
    }
}

#[test]
fn a_search_on_one_thread_repeats_whatever_the_seed_of_its_table() {
    let rng_seed = RngSeed::Fixed(0);
    let config = Config { cases: 64, rng_seed, failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(&graphs(), |graph| {
        for query in [Query::shortest(), Query::race()] {
            let solve = || {
                let space = Strict(&graph, graph.edges.iter().map(|_| AtomicU32::new(0)).collect());
                let outcome = Solver::with_threads(1).unwrap().solve_space(&space, &query).unwrap();
                (outcome.visited(), outcome.into_path())
            };
            prop_assert_eq!(solve(), solve());
        }
        Ok(())
    });
    result.unwrap();
}
