//! Which block a worker of a sweep takes next, and when they are done.
//!
//! A block is with one worker at a time. News for it waits here, and goes out with its next turn.
//!
//! Invariant: each total that could still lower another is in a waiting tile or in unread news, whose
//! key is no more than any path through it can cost. So when no block is out and no key is below the
//! cheapest exit, that exit's total is the least.

use std::collections::{BTreeSet, HashMap};

use foldhash::fast::FixedState;

use super::block::{Block, Findings, Letter, News, Setting};
use super::plan::{Place, Spot};
use crate::simd::rows::Number;
use crate::sync::Agenda;
use crate::{Point, Status};

pub(super) struct Task<'a, T> {
    pub(super) block: Box<Block<'a, T>>,
    pub(super) news: News<T>,
    /// The key from which tiles are left for a later turn.
    pub(super) limit: T,
}

pub(super) type Done<'a, T> = Result<(Box<Block<'a, T>>, Findings<T>), Status>;

struct Slot<'a, T> {
    /// None before its first turn, and during each.
    block: Option<Box<Block<'a, T>>>,
    is_out: bool,
    news: News<T>,
    /// The least key of its news, and of its tiles unless it is out.
    key: T,
    /// Until its first turn, the exits whose home it is.
    exits: Vec<Spot>,
}

/// A block in the queue. Of equal keys, the one nearer to the exits goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    key: u64,
    distance: u64,
    place: Place,
}

pub(super) struct Schedule<'a, T> {
    setting: Setting<'a, T>,
    /// The memory that no block has taken yet.
    arena: &'a mut [T],
    slots: HashMap<Place, Slot<'a, T>, FixedState>,
    /// The blocks that are not out, and have a key.
    queue: BTreeSet<Ticket>,
    out: usize,
    /// How far a turn may run ahead of the next block's key. Further on, it would be done again.
    lead: T,
    /// Nothing so dear is wanted: the cheapest exit, or the query's bound.
    bound: T,
    pub(super) exit: Option<Point>,
    pub(super) visited: u64,
    pub(super) stopped: Option<Status>,
    /// The turns after which the workers are to pause.
    pub(super) turns_left: u64,
}

impl<'a, T: Number> Schedule<'a, T> {
    pub(super) fn new(setting: Setting<'a, T>, arena: &'a mut [T], lead: T, bound: T) -> Self {
        Self {
            setting,
            arena,
            slots: HashMap::default(),
            queue: BTreeSet::new(),
            out: 0,
            lead,
            bound,
            exit: None,
            visited: 0,
            stopped: None,
            turns_left: u64::MAX,
        }
    }

    pub(super) fn add_start(&mut self, start: Point) {
        let (plan, total) = (self.setting.plan, T::zeroed());
        for to in plan.holding(start) {
            let key = self.setting.estimate(start);
            self.deliver(Letter { to, key, news: vec![(plan.spot(to, start), total)] });
        }
    }

    pub(super) fn add_exit(&mut self, exit: Point) {
        let (plan, home) = (self.setting.plan, self.setting.plan.home(exit));
        self.slot(home).exits.push(plan.spot(home, exit));
    }

    /// A block that has had a turn. None may be out.
    #[inline]
    pub(super) fn block(&self, place: Place) -> Option<&Block<'a, T>> {
        self.slots.get(&place)?.block.as_deref()
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block<'a, T>> {
        self.slots.values().filter_map(|slot| slot.block.as_deref())
    }

    /// Whether a block is below the bound, be the workers paused or not.
    pub(super) fn has_work(&self) -> bool {
        self.stopped.is_none()
            && self.queue.first().is_some_and(|next| next.key < self.bound.rank())
    }

    fn slot(&mut self, place: Place) -> &mut Slot<'a, T> {
        self.slots.entry(place).or_insert_with(|| Slot {
            block: None,
            is_out: false,
            news: Vec::new(),
            key: T::NEVER,
            exits: Vec::new(),
        })
    }

    fn ticket(&self, place: Place, key: T) -> Ticket {
        let Setting { plan, target, .. } = self.setting;
        let first = plan.first(place);
        Ticket {
            key: key.rank(),
            distance: target.columns_to(first.x) + target.rows_to(first.y),
            place,
        }
    }

    fn deliver(&mut self, Letter { to, key, mut news }: Letter<T>) {
        let slot = self.slot(to);
        if slot.news.is_empty() {
            slot.news = news;
        } else {
            slot.news.append(&mut news);
        }
        let before = slot.key;
        slot.key = before.least(key);
        if key < before && !slot.is_out {
            self.queue.remove(&self.ticket(to, before));
            self.queue.insert(self.ticket(to, key));
        }
    }
}

impl<'a, T: Number> Agenda for Schedule<'a, T> {
    type Task = Task<'a, T>;
    type Done = Done<'a, T>;

    fn has_task(&self) -> bool {
        self.turns_left > 0 && self.has_work()
    }

    fn take(&mut self) -> Option<Task<'a, T>> {
        if !self.has_task() {
            return None;
        }
        let place = self.queue.pop_first()?.place;
        let next_key = self.queue.first().map(|next| self.slots[&next.place].key);
        let slot = self.slots.get_mut(&place)?;
        let block = slot.block.take().unwrap_or_else(|| {
            let exits = std::mem::take(&mut slot.exits);
            Box::new(Block::new(self.setting.plan, place, &mut self.arena, exits))
        });
        let key = std::mem::replace(&mut slot.key, T::NEVER);
        slot.is_out = true;
        self.out += 1;
        self.turns_left -= 1;
        // A turn always settles its first tile, however little the lead adds to a float.
        let limit = next_key.unwrap_or(key).plus(self.lead).most(key.next()).least(self.bound);
        Some(Task { block, news: std::mem::take(&mut slot.news), limit })
    }

    fn file(&mut self, done: Done<'a, T>) {
        self.out -= 1;
        let (block, Findings { letters, exit, cells }) = match done {
            Ok(done) => done,
            Err(status) => return self.stopped = Some(status),
        };
        self.visited += cells;
        if let Some((total, cell)) = exit.filter(|&(total, _)| total < self.bound) {
            (self.bound, self.exit) = (total, Some(cell));
        }
        letters.into_iter().for_each(|letter| self.deliver(letter));
        let (place, own_key) = (block.place, block.key());
        let slot = self.slot(place);
        let key = slot.key.least(own_key);
        (slot.block, slot.is_out, slot.key) = (Some(block), false, key);
        if key < T::NEVER {
            self.queue.insert(self.ticket(place, key));
        }
    }

    fn is_over(&self) -> bool {
        self.stopped.is_some() || self.out == 0 && !self.has_task()
    }
}
