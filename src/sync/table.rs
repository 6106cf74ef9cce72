//! The visited states of a user's space, each with its parent.
//!
//! Invariant: a state is won once, and its parent never changes. Looking for a state and inserting
//! it happen under one hold of its shard's lock. A parent was won before its child, so following
//! parents ends at a start, which is its own parent.
//!
//! A lock for each state would cost more than the rest of a search: its cache line moves between
//! cores, and its fence keeps the table's cache misses from overlapping. So a worker sorts its
//! claims by shard, and locks each shard once for all of them.

use std::hash::{BuildHasher, Hash};

use dashmap::{DashMap, SharedValue};
use foldhash::fast::FixedState;

use super::primitives::Turnstile;
use crate::Error;

pub(crate) struct Table<K> {
    /// The seed is fixed so that a search on one thread repeats.
    parents: DashMap<K, K, FixedState>,
    turnstile: Turnstile,
}

/// One worker's claims that are not settled yet.
pub(crate) struct Claims<K> {
    by_shard: Vec<Vec<Claim<K>>>,
    /// The shards that have any, so that a lone claim costs no pass over them all.
    shards: Vec<usize>,
    len: usize,
}

struct Claim<K> {
    hash: u64,
    state: K,
    parent: usize,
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
        let parents = DashMap::with_hasher_and_shard_amount(FixedState::default(), shards);
        Self { parents, turnstile: Turnstile::default() }
    }

    pub(crate) fn claims(&self) -> Claims<K> {
        let by_shard = self.parents.shards().iter().map(|_| Vec::new()).collect();
        Claims { by_shard, shards: Vec::new(), len: 0 }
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
        claims.by_shard[shard].push(Claim { hash, state, parent });
        claims.len += 1;
    }

    /// Empties `claims`, and appends the states that nobody had won before to `won`.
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
        // A busy shard may be growing, which takes long. It is left until the others are done.
        for waits in [false, true] {
            for &shard in &claims.shards {
                let (lock, claims) = (&self.parents.shards()[shard], &mut claims.by_shard[shard]);
                if claims.is_empty() {
                    continue;
                }
                let free = self.turnstile.pass().then(|| lock.try_write()).flatten();
                let Some(mut table) = free.or_else(|| waits.then(|| lock.write())) else {
                    continue;
                };
                let states = table.len() + claims.len();
                table.try_reserve(claims.len(), rehash).map_err(|_| refused(2 * states))?;
                for Claim { hash, state, parent } in claims.drain(..) {
                    if table.get(hash, |(known, _)| *known == state).is_none() {
                        let parent = parents.get(parent).unwrap_or(&state).clone();
                        table.insert(hash, (state.clone(), SharedValue::new(parent)), rehash);
                        won.push(state);
                    }
                }
            }
        }
        claims.shards.clear();
        claims.len = 0;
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
