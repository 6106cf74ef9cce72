//! Which blocks to take next.
//!
//! A block's turn comes by the shortest path that any of its offers could be part of, as in A*. A
//! sketch's step takes microseconds, and is done at once. Reading a block and stepping a field are
//! jobs, done in waves.

use std::collections::{BTreeSet, VecDeque};

use super::budget::Shares;
use super::field::Lines;
use super::form::Form;
use super::job::{Done, Job, Site};
use super::label::{Label, News};
use super::sketch::Heap;
use super::store::{Kind, Store};
use super::task::{Hands, Jobs, stray_reply};
use crate::bands::halt::{Halt, Watch};
use crate::bands::spool::Spool;
use crate::bands::{Packed, StoredPath, pack, unpack};
use crate::search::skeleton::block::Plan;
use crate::{Direction, NoPath, Point, Status};

/// The ends in one job.
const ENDS_PER_JOB: usize = 1 << 12;

/// The exits are estimated by at most so many boxes round them.
const MOST_BOXES: usize = 8;

/// A field that has its codes takes about this many steps in the time that a block is read in.
const STEPS_PER_READ: usize = 3;

/// What a search has read.
#[derive(Default)]
pub(in crate::bands) struct Tally {
    pub(in crate::bands) blocks: usize,
    pub(in crate::bands) cells: u64,
}

/// A block's place in a queue. Among equals, the one nearest to an exit is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// No path by the block's offers is shorter.
    least_steps: u64,
    least_ahead: u64,
}

impl Turn {
    const AT_ONCE: Self = Self { least_steps: 0, least_ahead: 0 };
    const NEVER: Self = Self { least_steps: u64::MAX, least_ahead: 0 };
}

/// An exit, and a path to it.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) label: Label,
    pub(super) block: usize,
    pub(super) exit: Packed,
}

pub(in crate::bands) struct Search<'a, H> {
    pub(super) hands: H,
    pub(super) watch: Watch<'a>,
    pub(super) shares: Shares,
    pub(super) plan: Plan,
    pub(super) store: Store,
    pub(in crate::bands) tally: Tally,
    /// The open starts and exits, in reading order.
    ends: [Vec<Packed>; 2],
    /// The first and last cells of boxes that hold the exits.
    boxes: Vec<[Point; 2]>,
    turns: Vec<Turn>,
    /// The blocks that have offers: sketches, and those that need a job.
    sketches: BTreeSet<(Turn, usize)>,
    others: BTreeSet<(Turn, usize)>,
    /// Blocks to fill a wave with: first those beside the sketches that were entered last.
    likely: VecDeque<usize>,
    is_entered: Vec<bool>,
    /// The labels that have been set, and how many of those replaced another.
    labelled: u64,
    corrected: u64,
    best: Option<Arrival>,
    heap: Heap,
}

impl<'a, H: Hands> Search<'a, H> {
    pub(in crate::bands) fn new(
        hands: H,
        watch: Watch<'a>,
        shares: Shares,
    ) -> std::io::Result<Self> {
        let plan = shares.cut.plan();
        Ok(Self {
            hands,
            watch,
            shares,
            plan,
            store: Store::new(shares.cut)?,
            tally: Tally::default(),
            ends: Default::default(),
            boxes: Vec::new(),
            turns: vec![Turn::NEVER; plan.blocks()],
            sketches: BTreeSet::new(),
            others: BTreeSet::new(),
            likely: VecDeque::new(),
            is_entered: vec![false; plan.blocks()],
            labelled: 0,
            corrected: 0,
            best: None,
            heap: Heap::new(),
        })
    }

    pub(in crate::bands) fn solve(&mut self) -> Result<StoredPath, Halt> {
        let spool = Spool::new()?;
        self.set_out()?;
        loop {
            self.watch.poll()?;
            self.store.trim(self.shares.store_bytes)?;
            let first =
                |queue: &BTreeSet<_>| queue.first().map_or((Turn::NEVER, 0), |&first| first);
            let (sketch, other) = (first(&self.sketches), first(&self.others));
            match sketch.min(other) {
                (turn, _) if turn.least_steps >= self.best_steps() => break,
                (_, block) if sketch < other => self.step_sketch(block)?,
                _ => self.wave()?,
            }
        }
        let arrival = self.best.ok_or(Halt::Ended(Status::NoPath(NoPath::Unreachable)))?;
        self.route(arrival, spool)
    }

    fn best_steps(&self) -> u64 {
        self.best.map_or(u64::MAX, |best| best.label.distance())
    }

    /// Finds the ends that are open, and gives the starts' blocks their turns.
    fn set_out(&mut self) -> Result<(), Halt> {
        for (role, reason) in [NoPath::StartIsWall, NoPath::ExitIsWall].into_iter().enumerate() {
            let mut ends: Vec<_> =
                self.watch.query.ends()[role].iter().copied().map(pack).collect();
            ends.sort_unstable_by_key(|&[x, y]| (y, x));
            ends.dedup();
            let jobs = ends.chunks(ENDS_PER_JOB).map(|cells| Job::Sift(cells.to_vec()));
            for done in self.hands.run(Jobs(jobs.collect()))?.0 {
                let Done::Sifted(open) = done else { return Err(stray_reply()) };
                self.ends[role].extend(open);
            }
            if self.ends[role].is_empty() {
                return Err(Halt::Ended(Status::NoPath(reason)));
            }
        }
        for exits in self.ends[1].chunks(self.ends[1].len().div_ceil(MOST_BOXES)) {
            let corner = |pick: fn(u32, u32) -> u32| {
                let both = |a: Packed, b: &Packed| [pick(a[0], b[0]), pick(a[1], b[1])];
                unpack(exits.iter().fold(exits[0], both))
            };
            self.boxes.push([corner(u32::min), corner(u32::max)]);
        }
        for index in 0..self.ends[0].len() {
            let start = unpack(self.ends[0][index]);
            self.queue(self.plan.block_of(start), self.turn(0, start));
        }
        Ok(())
    }

    fn turn(&self, distance: u64, cell: Point) -> Turn {
        let nearest = |[first, last]: &[Point; 2]| {
            Point::new(cell.x.clamp(first.x, last.x), cell.y.clamp(first.y, last.y))
        };
        let ahead = self.boxes.iter().map(|corners| cell.distance(nearest(corners)));
        let least_ahead = ahead.min().unwrap_or(0);
        Turn { least_steps: distance + least_ahead, least_ahead }
    }

    /// Brings a block's turn forward to this one.
    fn queue(&mut self, block: usize, turn: Turn) {
        if turn < self.turns[block] {
            self.unqueue(block);
            self.turns[block] = turn;
            match self.store.kind(block) {
                Kind::Sketch => self.sketches.insert((turn, block)),
                _ => self.others.insert((turn, block)),
            };
        }
    }

    fn unqueue(&mut self, block: usize) {
        let turn = std::mem::replace(&mut self.turns[block], Turn::NEVER);
        if turn != Turn::NEVER && !self.sketches.remove(&(turn, block)) {
            self.others.remove(&(turn, block));
        }
    }

    pub(super) fn site(&self, block: usize) -> Site {
        let frame = self.plan.frame(block);
        let ends = self.ends.each_ref().map(|ends| {
            let from = |cell: Point| {
                ends.partition_point(|&[x, y]| (y, x) < (pack(cell)[1], pack(cell)[0]))
            };
            let (mut found, mut next) = (Vec::new(), from(frame.origin()));
            // The ends beside the block are skipped a row at a time.
            while let Some(end) = ends.get(next).copied().map(unpack)
                && frame.rows.read.contains(&end.y)
            {
                if frame.reads(end) {
                    found.push(pack(end));
                    next += 1;
                } else {
                    let left = frame.origin().x;
                    next = from(Point::new(left, end.y + u64::from(end.x > left)));
                }
            }
            found
        });
        Site { block, ends }
    }

    fn step_sketch(&mut self, block: usize) -> Result<(), Halt> {
        let turn = self.turns[block];
        self.unqueue(block);
        // It may have become a field, on its way to the disk.
        if self.store.kind(block) == Kind::Field {
            self.queue(block, turn);
            return Ok(());
        }
        let (Some(Form::Sketch(mut sketch)), offers) = self.store.take(block)? else {
            unreachable!("it is a sketch");
        };
        let news = sketch.step(&[], &offers, &mut self.heap);
        self.store.put(block, Form::Sketch(sketch), news.labelled > 0);
        self.tell(block, news);
        Ok(())
    }

    /// Does the jobs whose turn is nearest, and reads ahead if they are too few for the workers.
    fn wave(&mut self) -> Result<(), Halt> {
        // A wave is never longer than all before it, so a near exit stays cheap.
        let most = self.hands.wave(self.tally.blocks).min(self.tally.blocks.max(1));
        let (mut blocks, mut jobs, mut work) = (Vec::new(), Vec::new(), 0);
        // The later fields wait. If all went on, a correction would follow its error along a corridor,
        // from block to block, and never catch up.
        let earlier_half = self.others.len().div_ceil(2);
        let room = self.shares.store_bytes / 2 / self.shares.cut.most_sketch_bytes.max(1);
        while work < most * STEPS_PER_READ && jobs.len() as u64 <= room {
            let block = match self.others.first() {
                Some(&(turn, block)) if turn.least_steps < self.best_steps() => block,
                _ => match self.likely.pop_front() {
                    Some(block) if self.store.kind(block) != Kind::Unread => continue,
                    Some(block) if blocks.contains(&block) => continue,
                    Some(block) => block,
                    None => break,
                },
            };
            if self.store.kind(block) == Kind::Field && blocks.len() >= earlier_half {
                break;
            }
            self.unqueue(block);
            let (form, offers) = self.store.take(block)?;
            let is_quick = matches!(&form, Some(Form::Field(field)) if field.has_codes());
            work += if is_quick { 1 } else { STEPS_PER_READ };
            blocks.push(block);
            jobs.push(Job::Step { site: self.site(block), form, offers });
        }
        let in_hand = jobs.len() as u64 * self.shares.cut.most_sketch_bytes;
        self.store.trim(self.shares.store_bytes.saturating_sub(in_hand))?;

        // All are put back first, since a block's kind decides its queue.
        let mut all_news = Vec::new();
        for (&block, done) in blocks.iter().zip(self.hands.run(Jobs(jobs))?.0) {
            let Done::Stepped { form, news, cells } = done else { return Err(stray_reply()) };
            if self.store.kind(block) == Kind::Unread {
                self.tally.blocks += 1;
                self.tally.cells += cells;
                // Reading far ahead is in vain for a sketch that could not wait on disk.
                if let Form::Sketch(sketch) = &form
                    && self.shares.cut.can_shelve(&self.plan.frame(block), sketch.bytes())
                {
                    self.likely.extend(unread_beside(&self.plan, &self.store, block));
                }
            }
            self.store.put(block, form, true);
            all_news.push(news);
        }
        blocks.into_iter().zip(all_news).for_each(|(block, news)| self.tell(block, news));
        self.watch.report(0, self.tally.blocks as u64, self.plan.blocks() as u64);
        Ok(())
    }

    /// Hands a block's offers to its neighbours.
    fn tell(&mut self, block: usize, news: News) {
        if let Some((label, exit)) = news.exit
            && label.distance() < self.best_steps()
        {
            self.best = Some(Arrival { label, block, exit });
        }
        if news.labelled > 0
            && self.store.kind(block) == Kind::Sketch
            && !std::mem::replace(&mut self.is_entered[block], true)
        {
            unread_beside(&self.plan, &self.store, block)
                .for_each(|next| self.likely.push_front(next));
        }
        self.labelled += news.labelled;
        self.corrected += news.corrected;
        // Order matters only where there are loops. While they cause little work, a sketch that is in
        // memory need not wait, and be put on disk meanwhile.
        let is_eager = self.corrected <= self.labelled / 8;

        let (frame, best_steps, mut offers) =
            (self.plan.frame(block), self.best_steps(), Vec::new());
        let sides =
            news.offers.iter().fold(0, |sides, offer| sides | 1 << offer.door().side() as u8);
        for side in Direction::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 != 0) {
            let next = self.plan.beyond(block, side);
            let form = self.store.peek(next);
            let field = match form {
                Some(Form::Field(field)) => Some((field, Lines::new(&self.plan.frame(next)))),
                _ => None,
            };
            let mut first = Turn::NEVER;
            offers.clear();
            for offer in news.offers.iter().filter(|offer| offer.door().side() == side) {
                let (distance, door) = (offer.distance(), offer.door().reversed());
                let turn = self.turn(distance, offer.door().cell(&frame));
                let is_known = field.as_ref().is_some_and(|(field, lines)| {
                    field.labels[lines.index(door)].distance() <= distance
                });
                if turn.least_steps < best_steps && !is_known {
                    offers.push(Label::new(distance, door));
                    first = first.min(turn);
                }
            }
            if !offers.is_empty() {
                let at_once = is_eager && matches!(form, Some(Form::Sketch(_)));
                self.store.offer(next, &offers);
                self.queue(next, if at_once { Turn::AT_ONCE } else { first });
            }
        }
    }
}

fn unread_beside(plan: &Plan, store: &Store, block: usize) -> impl Iterator<Item = usize> {
    plan.neighbours(block).filter(|&next| store.kind(next) == Kind::Unread)
}
