//! What the workers of a skeleton do next, and when they are done.
//!
//! First comes a turn of a side's search, then a block that a side waits for. So two workers mostly
//! have a side each. A worker that can help neither side reduces a block that is likely to be next.

use std::collections::VecDeque;

use super::block::Plan;
use super::network::{Block, Meeting, Network, NodeId, Side};
use crate::engine::Status;
use crate::sync::Agenda;

pub(super) enum Task<'a> {
    Turn(Side<'a>),
    /// There is no graph if it would take more than `room` bytes.
    Reduce {
        index: usize,
        room: u64,
    },
}

pub(super) enum Done<'a> {
    Turn(Side<'a>),
    Reduced { index: usize, block: Option<Block>, cells: u64 },
    Stopped(Status),
}

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// A shortest path runs through this node.
    Met(NodeId),
    NoPath,
    /// A side needs a block whose graph found no room.
    TooDense,
    Stopped(Status),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Taken,
    Reduced,
    /// Its graph found no room. That ends the search only if a side comes to need it.
    TooDense,
}

pub(super) struct Schedule<'a> {
    network: &'a Network,
    stages: Vec<Stage>,
    /// Those that no worker has.
    sides: Vec<Side<'a>>,
    /// Each side's reach after its last turn. It may have gone further since, which only delays the end.
    reaches: [Option<u64>; 2],
    pub(super) best: Option<Meeting>,
    /// The blocks beside those that the search has entered, and then those beside any that is taken.
    guesses: [VecDeque<usize>; 2],
    /// The bytes that each block may take, and those that the graphs so far have left over.
    share: u64,
    spare: u64,
    /// The bytes that the graphs have taken, and the most that they may.
    pub(super) taken: u64,
    most: u64,
    pub(super) visited: u64,
    pub(super) verdict: Option<Verdict>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(network: &'a Network, sides: [Side<'a>; 2], share: u64, spare: u64) -> Self {
        let plan = network.plan();
        let mut likely: Vec<usize> =
            sides.iter().flat_map(Side::ends).map(|&end| plan.block_of(end)).collect();
        likely.dedup();
        Self {
            network,
            stages: vec![Stage::Waiting; plan.blocks()],
            sides: sides.into(),
            reaches: [None; 2],
            best: None,
            guesses: [likely.into(), VecDeque::new()],
            share,
            spare,
            taken: 0,
            most: u64::MAX,
            visited: 0,
            verdict: None,
        }
    }

    /// Holds all the graphs together to so many bytes.
    pub(super) fn within(self, most: u64) -> Self {
        Self { most, ..self }
    }

    fn plan(&self) -> Plan {
        self.network.plan()
    }

    /// The place of a side that a worker can help on: the one that has done less, if both.
    fn side_to_serve(&self) -> Option<usize> {
        let is_held_up = |side: &Side| side.needs.is_some_and(|at| self.stages[at] == Stage::Taken);
        let free = self.sides.iter().enumerate().filter(|(_, side)| !is_held_up(side));
        free.min_by_key(|(_, side)| side.settled).map(|(place, _)| place)
    }

    /// Keeps a block that is still waiting at the front of each list of guesses.
    fn drop_taken_guesses(&mut self) {
        for guesses in &mut self.guesses {
            while guesses.pop_front_if(|block| self.stages[*block] != Stage::Waiting).is_some() {}
        }
    }

    fn file_turn(&mut self, mut side: Side<'a>) -> Option<Verdict> {
        let plan = self.plan();
        self.guesses[0].extend(side.entered.drain(..).flat_map(|block| plan.neighbours(block)));
        self.drop_taken_guesses();
        self.reaches[side.number] = side.reach();
        self.best = self.best.into_iter().chain(side.best).min();
        if side.reach() != Some(Side::EXHAUSTED) {
            self.sides.push(side);
        }
        // Any path that neither side has seen whole is at least so long. That needs each arc of a
        // shortest path to be seen from both of its ends. Across a line the sides may take different
        // ports, but where the path crosses, the line's cells survive in both blocks, and the arcs
        // along the line make up the difference.
        let unseen = self.reaches[0]?.saturating_add(self.reaches[1]?);
        match self.best {
            Some(best) => (best.steps <= unseen).then_some(Verdict::Met(best.node)),
            None => (unseen == Side::EXHAUSTED).then_some(Verdict::NoPath),
        }
    }

    /// None if there is no room for it.
    fn file_block(&mut self, index: usize, block: Block) -> Option<()> {
        self.spare = (self.spare + self.share).checked_sub(block.bytes())?;
        self.taken = Some(self.taken + block.bytes()).filter(|&taken| taken <= self.most)?;
        self.network.add(index, block);
        Some(())
    }

    fn needs_dense_block(&self) -> bool {
        self.sides.iter().filter_map(|side| side.needs).any(|at| self.stages[at] == Stage::TooDense)
    }
}

impl<'a> Agenda for Schedule<'a> {
    type Task = Task<'a>;
    type Done = Done<'a>;

    fn has_task(&self) -> bool {
        self.side_to_serve().is_some() || self.guesses.iter().any(|guesses| !guesses.is_empty())
    }

    fn take(&mut self) -> Option<Task<'a>> {
        let index = match self.side_to_serve() {
            Some(place) => match self.sides[place].needs {
                Some(index) if self.stages[index] == Stage::Waiting => index,
                _ => return Some(Task::Turn(self.sides.swap_remove(place))),
            },
            None => self.guesses.iter_mut().find_map(VecDeque::pop_front)?,
        };
        self.stages[index] = Stage::Taken;
        let plan = self.plan();
        self.guesses[1].extend(plan.neighbours(index));
        self.drop_taken_guesses();
        Some(Task::Reduce { index, room: (self.share + self.spare).min(self.most - self.taken) })
    }

    fn file(&mut self, done: Done<'a>) {
        let verdict = match done {
            Done::Turn(side) => self.file_turn(side),
            Done::Reduced { index, block, cells } => {
                self.visited += cells;
                let filed = block.and_then(|block| self.file_block(index, block));
                self.stages[index] = if filed.is_some() { Stage::Reduced } else { Stage::TooDense };
                None
            }
            Done::Stopped(status) => Some(Verdict::Stopped(status)),
        };
        let stuck = self.needs_dense_block().then_some(Verdict::TooDense);
        self.verdict = self.verdict.or(verdict).or(stuck);
    }

    fn is_over(&self) -> bool {
        self.verdict.is_some()
    }
}
