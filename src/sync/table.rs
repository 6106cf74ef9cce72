//! The visited states of a user's space, each with its parent.
//!
//! Invariant: a state is won once, and its parent never changes. Looking for a state and inserting
//! it happen under one hold of its shard's lock. A parent was won before its child, so following
//! parents ends at a start, which is its own parent.
//!
//! A lock for each state would cost more than the rest of a search: its cache line moves between
//! cores, and its fence keeps the table's cache misses from overlapping. So a worker sorts its
//! claims by shard, and locks each shard once for all of them.
//!
//! Each table hashes with a random seed, so that nobody can prepare states that collide. States are
//! won in the order of their claims, whatever their shards, so a search on one thread still repeats.

use std::hash::{BuildHasher, Hash};

use dashmap::{DashMap, SharedValue};
use foldhash::fast::SeedableRandomState;

use super::primitives::Turnstile;
use crate::Error;

pub(crate) struct Table<K> {
    parents: DashMap<K, K, SeedableRandomState>,
    turnstile: Turnstile,
}

/// One worker's claims that are not settled yet.
pub(crate) struct Claims<K> {
    by_shard: Vec<Vec<Claim<K>>>,
    /// The shards that have any, so that a lone claim costs no pass over them all.
    shards: Vec<usize>,
    len: usize,
    /// While they are settled: for each claim in order, its state if it won.
    winners: Vec<Option<K>>,
}

struct Claim<K> {
    hash: u64,
    state: K,
    parent: usize,
    /// How many claims came before it.
    place: usize,
}

/// The seeds come from the system, by way of `std`. Foldhash's own come from addresses.
#[cfg(not(loom))]
fn hasher() -> SeedableRandomState {
    use foldhash::SharedSeed;
    use std::sync::OnceLock;

    static SHARED: OnceLock<SharedSeed> = OnceLock::new();
    let random = || std::hash::RandomState::new().hash_one(());
    SeedableRandomState::with_seed(random(), SHARED.get_or_init(|| SharedSeed::from_u64(random())))
}

/// Every run of a model must lock the same shards.
#[cfg(loom)]
fn hasher() -> SeedableRandomState {
    SeedableRandomState::fixed()
}

impl<K> Claims<K> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}

impl<K: Clone + Eq + Hash> Table<K> {
    pub(crate) fn new(workers: usize) -> Self {
        // More shards mean fewer waits, and fewer claims for each lock.
        let shards = (4 * workers).next_power_of_two().clamp(64, 256);
        let parents = DashMap::with_hasher_and_shard_amount(hasher(), shards);
        Self { parents, turnstile: Turnstile::default() }
    }

    pub(crate) fn claims(&self) -> Claims<K> {
        let by_shard = self.parents.shards().iter().map(|_| Vec::new()).collect();
        Claims { by_shard, shards: Vec::new(), len: 0, winners: Vec::new() }
    }

    /// `parent` is an index into the list that [`settle`](Self::settle) will get. Past its end, it
    /// makes the state a start.
    #[inline]
    pub(crate) fn claim(&self, claims: &mut Claims<K>, state: K, parent: usize) {
        let hash = self.parents.hasher().hash_one(&state);
        let shard = self.parents.determine_shard(hash as usize);
        if claims.by_shard[shard].is_empty() {
            claims.shards.push(shard);
        }
        claims.by_shard[shard].push(Claim { hash, state, parent, place: claims.len });
        claims.len += 1;
    }

    /// Empties `claims`, and appends the states that nobody had won before to `won`, in the
    /// order of their claims.
    pub(crate) fn settle(
        &self,
        claims: &mut Claims<K>,
        parents: &[K],
        won: &mut Vec<K>,
    ) -> Result<(), Error> {
        let refused =
            |states: usize| Error::OutOfMemory { bytes: 2 * states as u64 * size_of::<K>() as u64 };
        won.try_reserve(claims.len).map_err(|_| refused(won.len() + claims.len))?;
        let rehash = |(state, _): &(K, _)| self.parents.hasher().hash_one(state);
        let Claims { by_shard, shards, len, winners } = claims;
        winners.resize_with(*len, || None);
        // A busy shard may be growing, which takes long. It is left until the others are done.
        for waits in [false, true] {
            for &shard in &*shards {
                let (lock, claims) = (&self.parents.shards()[shard], &mut by_shard[shard]);
                if claims.is_empty() {
                    continue;
                }
                let free = self.turnstile.pass().then(|| lock.try_write()).flatten();
                let Some(mut table) = free.or_else(|| waits.then(|| lock.write())) else {
                    continue;
                };
                let states = table.len() + claims.len();
                table.try_reserve(claims.len(), rehash).map_err(|_| refused(2 * states))?;
                for Claim { hash, state, parent, place } in claims.drain(..) {
                    if table.get(hash, |(known, _)| *known == state).is_none() {
                        let parent = parents.get(parent).unwrap_or(&state).clone();
                        table.insert(hash, (state.clone(), SharedValue::new(parent)), rehash);
                        winners[place] = Some(state);
                    }
                }
            }
        }
        won.extend(winners.drain(..).flatten());
        shards.clear();
        *len = 0;
        Ok(())
    }

    /// The states from a start to `end`. None if `Eq`, `Hash` and `Clone` disagree about one.
    pub(crate) fn lineage(&self, end: K) -> Option<Vec<K>> {
        let (mut states, mut state) = (Vec::new(), end);
        for _ in 0..self.parents.len() {
            let parent = self.parents.get(&state)?.clone();
            let is_start = parent == state;
            states.push(std::mem::replace(&mut state, parent));
            if is_start {
                states.reverse();
                return Some(states);
            }
        }
        None
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    #[test]
    fn each_table_has_a_seed_of_its_own() {
        let hash = || Table::<u64>::new(1).parents.hasher().hash_one(7u64);
        assert_ne!(hash(), hash());
    }

    #[test]
    fn states_are_won_in_the_order_of_their_first_claims() {
        let table = Table::new(1);
        let (mut claims, mut won) = (table.claims(), Vec::new());
        for state in (0..500).chain((0..1000).rev()) {
            table.claim(&mut claims, state, 0);
        }
        table.settle(&mut claims, &[], &mut won).unwrap();
        assert_eq!(won, Vec::from_iter((0..500).chain((500..1000).rev())));
    }
}
