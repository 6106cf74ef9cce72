//! Level-synchronous breadth-first search of a space: one crew job for each level.
//!
//! The states that a worker won in one level are its share of the next. It takes them by ration,
//! then helps with the others' shares. No worker begins a level before all have left the last, so
//! every state is won from a parent one level up, and the first goal ends a shortest path.

use crossbeam::utils::CachePadded;

use super::{Explorer, Space};
use crate::Error;
use crate::sync::{Crew, Mutex, Ration};

/// A worker's takes in a level, if the level is not too wide: enough to even out their costs.
const TAKES: usize = 8;

struct Share<'a, S: Space> {
    states: Vec<S::State>,
    ration: CachePadded<Ration>,
    owner: CachePadded<Mutex<Owner<'a, S>>>,
}

struct Owner<'a, S: Space> {
    explorer: Explorer<'a, S>,
    /// Its share of the next level.
    won: Vec<S::State>,
}

impl<'a, S: Space> Share<'a, S> {
    fn new(explorer: Explorer<'a, S>, states: Vec<S::State>) -> Self {
        let owner = CachePadded::new(Mutex::new(Owner { explorer, won: Vec::new() }));
        Self { states, ration: CachePadded::default(), owner }
    }

    /// The next `count` states that nobody has taken.
    fn take(&self, count: usize, owner: bool) -> Option<&[S::State]> {
        self.ration.take_chunk(&self.states, count, owner)
    }

    fn next_level(&mut self) {
        self.states.clear();
        std::mem::swap(&mut self.states, &mut self.owner.get_mut().won);
        self.ration.reset();
    }
}

pub(super) fn run<S: Space>(
    crew: &mut Crew,
    leader: Explorer<S>,
    starts: Vec<S::State>,
) -> Result<(), Error> {
    let (search, tuning) = (leader.search, leader.search.tuning);
    let mut shares = vec![Share::new(leader, starts)];
    loop {
        let width: usize = shares.iter().map(|share| share.states.len()).sum();
        if width == 0 || search.has_ended() {
            return Ok(());
        }
        let workers = (width / tuning.states_per_worker).clamp(1, tuning.in_step());
        while shares.len() < workers {
            shares.push(Share::new(Explorer::new(search), Vec::new()));
        }
        let takes = if workers == 1 { 1 } else { workers * TAKES };
        let count = width.div_ceil(takes).min(tuning.states_per_take);
        crew.run(workers, &|worker| expand_level(&shares, worker, count))?;
        shares.iter_mut().for_each(Share::next_level);
    }
}

fn expand_level<S: Space>(shares: &[Share<S>], worker: usize, count: usize) {
    let Owner { explorer, won } = &mut *shares[worker].owner.lock();
    for owner in (worker..shares.len()).chain(0..worker) {
        while let Some(states) = shares[owner].take(count, owner == worker) {
            if explorer.expand(states, won).is_break() {
                return;
            }
        }
    }
}
