//! `Solver::solve_space` beside `pathfinding::bfs`, on spaces of a few million states.
//!
//! Both sides call the same `successors`, and each uses its own hasher: foldhash here, and
//! rustc-hash's `FxHasher` in `pathfinding`. The goal is a farthest state, or there is none, so
//! both visit nearly every state. The times include freeing them.

use std::time::Instant;

use mazerace::Solver;
use mazerace::space::{Query, Space};

const RUNS: usize = 3;

/// Ten pancakes, four bits each. A step flips the top of the pile. There is no goal.
struct Pancakes;

impl Space for Pancakes {
    type State = u64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0x98_7654_3210]
    }

    fn successors(&self, state: &u64) -> impl IntoIterator<Item = u64> {
        flips(state)
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }
}

fn flips(&pile: &u64) -> impl Iterator<Item = u64> + use<> {
    let (bytes, low) = (pile.swap_bytes(), u64::MAX / 17);
    let reversed = (bytes & low) << 4 | bytes >> 4 & low;
    (2..=10).map(move |top| pile >> (4 * top) << (4 * top) | reversed >> (64 - 4 * top))
}

/// A sliding puzzle of two rows of five, four bits a tile, and the place of its gap. No goal.
struct Sliding;

impl Space for Sliding {
    type State = (u64, u8);

    fn starts(&self) -> impl IntoIterator<Item = (u64, u8)> {
        [(0x98_7654_3210, 0)]
    }

    fn successors(&self, state: &(u64, u8)) -> impl IntoIterator<Item = (u64, u8)> {
        slides(state)
    }

    fn is_goal(&self, _: &(u64, u8)) -> bool {
        false
    }
}

fn slides(&(tiles, gap): &(u64, u8)) -> impl Iterator<Item = (u64, u8)> + use<> {
    let beside = [(gap % 5 > 0).then(|| gap - 1), (gap % 5 < 4).then(|| gap + 1)];
    beside.into_iter().flatten().chain([(gap + 5) % 10]).map(move |from| {
        let tile = tiles >> (4 * from) & 15;
        (tiles ^ tile << (4 * from) ^ tile << (4 * gap), from)
    })
}

/// An open cube, from corner to corner along its axes.
struct Cube;

const SIDE: u16 = 160;

impl Space for Cube {
    type State = [u16; 3];

    fn starts(&self) -> impl IntoIterator<Item = [u16; 3]> {
        [[0; 3]]
    }

    fn successors(&self, state: &[u16; 3]) -> impl IntoIterator<Item = [u16; 3]> {
        neighbours(state)
    }

    fn is_goal(&self, cell: &[u16; 3]) -> bool {
        *cell == [SIDE - 1; 3]
    }
}

fn neighbours(&cell: &[u16; 3]) -> impl Iterator<Item = [u16; 3]> + use<> {
    (0..6).filter_map(move |way| {
        let mut next = cell;
        next[way / 2] = cell[way / 2].wrapping_add_signed([-1, 1][way % 2]);
        (next[way / 2] < SIDE).then_some(next)
    })
}

/// `successors` is the space's own, in a form whose result does not borrow the state.
fn compare<S: Space, I>(name: &str, space: &S, successors: impl Fn(&S::State) -> I)
where
    I: IntoIterator<Item = S::State>,
{
    let start = space.starts().into_iter().next().unwrap();
    let ours = |threads, query| {
        let outcome = Solver::with_threads(threads).unwrap().solve_space(space, &query).unwrap();
        (outcome.path().map(<[_]>::len), outcome.visited())
    };
    let (length, states) = ours(2, Query::shortest());
    let peer = || pathfinding::prelude::bfs(&start, &successors, |state| space.is_goal(state));
    let runs: [&dyn Fn(); 3] = [
        &|| assert_eq!(peer().map(|path| path.len()), length),
        &|| assert_eq!(ours(1, Query::shortest()).0, length),
        &|| assert_eq!(ours(2, Query::shortest()).0, length),
    ];
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..RUNS {
        for (run, times) in runs.iter().zip(&mut times) {
            let began = Instant::now();
            run();
            times.push(began.elapsed());
        }
    }
    let [peer, one, two] = times.map(|mut times| {
        times.sort();
        times[RUNS / 2].as_secs_f64() * 1e3
    });
    println!("| {name} | {states} | {peer:.0} | {one:.0} | {two:.0} | {:.1} |", peer / two);
}

fn main() {
    println!("| Space | States | `pathfinding::bfs` | 1 thread | 2 threads | Times faster |");
    println!("|---|---|---|---|---|---|");
    compare("Ten pancakes", &Pancakes, flips);
    compare("Sliding puzzle, 2×5", &Sliding, slides);
    compare("Open cube, 160³", &Cube, neighbours);
}
