//! Which blocks to reduce next.

use std::collections::VecDeque;

use super::block::Plan;

/// The most blocks for each worker in a wave. More would leave the search too far behind.
const MOST_EACH: usize = 4;

pub(crate) struct Waves {
    plan: Plan,
    workers: usize,
    is_taken: Vec<bool>,
    taken: usize,
    /// The blocks beside those that are taken, the earliest first.
    beside: VecDeque<usize>,
}

impl Waves {
    pub(crate) fn new(plan: Plan, workers: usize) -> Self {
        Self {
            plan,
            workers,
            is_taken: vec![false; plan.blocks()],
            taken: 0,
            beside: VecDeque::new(),
        }
    }

    fn take(&mut self, block: usize, wave: &mut Vec<usize>) {
        if !std::mem::replace(&mut self.is_taken[block], true) {
            self.taken += 1;
            self.beside.extend(self.plan.neighbours(block));
            wave.push(block);
        }
    }

    /// These blocks, each once.
    pub(crate) fn take_all(&mut self, blocks: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut wave = Vec::new();
        blocks.for_each(|block| self.take(block, &mut wave));
        wave
    }

    /// The block that is `needed`, and enough that are `likely` to be to keep the workers busy. Waves
    /// grow with the work so far, so that the guesses never cost more than a small share of it.
    pub(crate) fn next(
        &mut self,
        needed: Option<usize>,
        likely: &mut VecDeque<usize>,
    ) -> Vec<usize> {
        let mut wave = self.take_all(needed.into_iter());
        if self.workers == 1 {
            return wave;
        }
        let size = self.workers * (self.taken / (8 * self.workers)).clamp(1, MOST_EACH);
        while wave.len() < size
            && let Some(block) = likely.pop_front()
        {
            self.take(block, &mut wave);
        }
        while !wave.len().is_multiple_of(self.workers)
            && let Some(block) = self.beside.pop_front()
        {
            self.take(block, &mut wave);
        }
        wave
    }
}
