//! Reading the path back from the exit: first its legs, from door to door, and then their moves.
//!
//! The legs are taken in batches that fit in memory, and a block is read once for all its legs in a
//! batch. The moves are checked against the cells as they are found, and the path's length is the
//! exit's distance, so it is legal and repeats no cell.

use std::collections::BTreeMap;

use super::job::{Done, Job};
use super::label::{Door, Leg};
use super::search::{Arrival, Search};
use super::task::{Hands, Jobs, stray_reply};
use crate::Error;
use crate::bands::halt::Halt;
use crate::bands::spool::Spool;
use crate::bands::stored::Piece;
use crate::bands::{Packed, StoredPath, pack, unpack};
use crate::path::moves::Moves;

/// A leg's bytes in a batch, in lists that grow by doubling.
const LEG_BYTES: u64 = 4 * size_of::<(usize, Leg)>() as u64;

impl<H: Hands> Search<'_, H> {
    pub(super) fn route(&mut self, arrival: Arrival, spool: Spool) -> Result<StoredPath, Halt> {
        let Arrival { label, mut block, exit } = arrival;
        let (steps, room) = (label.distance(), self.shares.store_bytes);
        let (mut last, mut pieces) = (Some((label, exit)), Vec::new());
        while last.is_some() {
            let (mut legs, mut bytes) = (Vec::new(), 0);
            while let Some((label, to)) = last.filter(|_| bytes <= room / 2) {
                self.watch.poll()?;
                self.store.trim(room - bytes)?;
                let (here, from) = (block, label.door());
                last = None;
                if from != Door::START {
                    block = self.plan.beyond(block, from.side());
                    let (frame, door) = (self.plan.frame(block), from.reversed());
                    let before =
                        self.store.form(block)?.and_then(|form| form.label_at(&frame, door));
                    let before = before.filter(|before| before.distance() <= label.distance());
                    last = Some((before.ok_or_else(changed)?, pack(door.cell(&frame))));
                }
                let steps = label.distance() - last.map_or(0, |(before, _)| before.distance());
                legs.push((here, Leg { from, to, steps: steps as u32 }));
                bytes += LEG_BYTES + steps / 2;
            }
            self.spell(&legs, &spool, &mut pieces)?;
            self.watch.report(1, steps - last.map_or(0, |(label, _)| label.distance()), steps);
        }
        pieces.reverse();
        let ends = [pieces[0].ends[0], exit].map(unpack);
        Ok(StoredPath::of_pieces(spool, pieces, ends))
    }

    /// Stores the moves of some legs. Both the legs and their pieces run from the exit backwards.
    fn spell(
        &mut self,
        legs: &[(usize, Leg)],
        spool: &Spool,
        pieces: &mut Vec<Piece>,
    ) -> Result<(), Halt> {
        let mut of_blocks: BTreeMap<usize, Vec<Leg>> = BTreeMap::new();
        legs.iter().for_each(|&(block, leg)| of_blocks.entry(block).or_default().push(leg));
        let blocks: Vec<usize> = of_blocks.keys().copied().collect();
        let jobs = of_blocks.into_iter().map(|(block, legs)| Job::Spell {
            site: self.site(block),
            is_field: self.store.is_flooded(block),
            legs,
        });
        let jobs = Jobs(jobs.collect());
        // For each block: its moves, how many of them are used, and where they end.
        let mut spelt: BTreeMap<usize, (Moves, u64, Packed)> = BTreeMap::new();
        for (block, done) in blocks.into_iter().zip(self.hands.run(jobs)?.0) {
            let Done::Spelt { moves, end } = done else { return Err(stray_reply()) };
            spelt.insert(block, (moves, 0, end));
        }

        let (mut moves, mut to, mut rows) = (Moves::default(), legs[0].1.to, [u32::MAX, 0]);
        for (index, &(block, leg)) in legs.iter().enumerate() {
            let (backwards, used, end) = spelt.get_mut(&block).expect("every block was spelt");
            moves.append_part(backwards, *used, leg.steps.into(), false);
            *used += u64::from(leg.steps);
            let frame = self.plan.frame(block);
            let (top, bottom) = (*frame.rows.read.start() as u32, *frame.rows.read.end() as u32);
            rows = [rows[0].min(top), rows[1].max(bottom)];
            if moves.len() >= self.plan.own_cells() / 2 || index + 1 == legs.len() {
                let from = if leg.from == Door::START { *end } else { pack(leg.from.cell(&frame)) };
                let slot = spool.put(std::mem::take(&mut moves).reversed())?;
                pieces.push(Piece { ends: [from, to], rows, slot });
                (to, rows) = (from, [u32::MAX, 0]);
            }
        }
        Ok(())
    }
}

fn changed() -> Error {
    Error::Invalid("the maze has changed since it was first read".into())
}
