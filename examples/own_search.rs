//! A parallel search that is not built in, studied beside two that are.
//!
//! `cargo run --release --example own_search -- OUT`, and then open `OUT/report.html`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::thread;

use mazerace::generate::Family;
use mazerace::study::{Answer, Search, Study, StudyError, Trial};
use mazerace::{Algorithm, Direction, Path, Point};

/// Greedy best-first search. Workers take the cell nearest to an exit from one heap, search depth-first
/// from it for a while, and put back what they did not get to.
struct Greedy;

/// The cells that a worker visits between two turns at the heap.
const DIVE: u64 = 256;
/// A cell's mark is 0 until it is claimed. Then it is 1 + the index of the move into it, or this.
const START: u8 = 5;

struct Hunt<'a> {
    trial: &'a Trial<'a>,
    marks: Vec<AtomicU8>,
    heap: Mutex<BinaryHeap<Reverse<(u64, Point)>>>,
    /// The cells in the heap, and the dives under way. At zero there is no path.
    pending: AtomicUsize,
    exit: OnceLock<Point>,
}

impl Search for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    fn search(&mut self, trial: &Trial) -> Answer {
        let marks = (0..trial.grid.width() * trial.grid.height()).map(|_| 0.into()).collect();
        let hunt =
            Hunt { trial, marks, heap: Mutex::default(), pending: 0.into(), exit: OnceLock::new() };
        hunt.put_back(trial.starts.iter().copied().filter(|&at| hunt.claim(at, START)).collect());
        let cells: Vec<u64> = thread::scope(|scope| {
            let helpers: Vec<_> = (1..trial.threads).map(|_| scope.spawn(|| hunt.work())).collect();
            let own = hunt.work();
            helpers.into_iter().map(|helper| helper.join().unwrap()).chain([own]).collect()
        });
        Answer::new(hunt.exit.get().map(|&exit| hunt.path_to(exit)), cells)
    }
}

impl Hunt<'_> {
    fn mark(&self, cell: Point) -> &AtomicU8 {
        &self.marks[(cell.y * self.trial.grid.width() + cell.x) as usize]
    }

    fn claim(&self, cell: Point, mark: u8) -> bool {
        self.trial.grid.is_open(cell)
            && self.mark(cell).compare_exchange(0, mark, Relaxed, Relaxed).is_ok()
    }

    fn put_back(&self, cells: Vec<Point>) {
        let gap = |a: Point, b: &Point| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
        let left = |cell| self.trial.exits.iter().map(|exit| gap(cell, exit)).min().unwrap_or(0);
        self.pending.fetch_add(cells.len(), Relaxed);
        self.heap.lock().unwrap().extend(cells.into_iter().map(|at| Reverse((left(at), at))));
    }

    /// Returns the cells that this worker visited.
    fn work(&self) -> u64 {
        let mut visited = 0;
        let is_over = || self.exit.get().is_some() || self.trial.cancel.is_cancelled();
        while self.pending.load(Relaxed) > 0 && !is_over() {
            let Some(Reverse((_, best))) = self.heap.lock().unwrap().pop() else {
                thread::yield_now();
                continue;
            };
            let mut stack = vec![best];
            for _ in 0..DIVE {
                let Some(cell) = stack.pop() else { break };
                visited += 1;
                if self.trial.exits.contains(&cell) {
                    self.exit.get_or_init(|| cell);
                }
                let steps = Direction::ALL.map(|way| cell.step(way)).into_iter().zip(1..);
                stack.extend(steps.filter(|&(to, mark)| self.claim(to, mark)).map(|(to, _)| to));
            }
            self.put_back(stack);
            self.pending.fetch_sub(1, Relaxed);
        }
        visited
    }

    fn path_to(&self, mut cell: Point) -> Path {
        let mut moves = Vec::new();
        while let Some(&way) = Direction::ALL.get(usize::from(self.mark(cell).load(Relaxed)) - 1) {
            moves.push(way);
            cell = cell.step(way.opposite());
        }
        Path::new(cell, moves.into_iter().rev())
    }
}

fn study(side: u64) -> Study<'static> {
    Study::new()
        .families([Family::Kruskal, Family::Braided])
        .sizes([(side, side)])
        .algorithms([Algorithm::RaceCells, Algorithm::ParBfs])
        .search(Greedy)
}

fn main() -> Result<(), StudyError> {
    let folder = std::env::args_os().nth(1).unwrap_or("own-search".into());
    print!("{}", study(1025).on_warning(|warning| eprintln!("{warning}")).run(folder)?);
    Ok(())
}

#[test]
fn its_paths_pass_the_study() {
    let folder = tempfile::tempdir().unwrap();
    let summary = study(65).threads([1, 3]).run(&folder).unwrap();
    assert_eq!(summary.runs(), 20 * 3 * 3 * 2);
    assert!(summary.to_string().contains("greedy"));
}
