//! Walking the corridors between a block's nodes.
//!
//! Each step waits for two loads, so several walkers take their steps in turn, with no branch. One
//! that has come to a node stays there until the round ends.

use super::plan::Frame;
use super::rows::Rows;
use crate::Direction;
use crate::path::moves::Moves;

const WALKERS: usize = 8;
/// The steps in a round.
const ROUND: u32 = 16;

/// A walker's place, doubled, with the code of its last move in the top two bits.
type State = u32;

const WAY_SHIFT: u32 = 30;
const PLACE_MASK: State = (1 << 28) - 1;

/// What lies one way from a node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    /// A wall, a dead end, or a loop back to the node.
    Nothing,
    Unwalked,
    To(Corridor),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Corridor {
    pub(super) node: u32,
    /// The way back from that node.
    pub(super) back: Direction,
    pub(super) steps: u32,
    /// Where its moves begin, and whether they were recorded from the other node.
    pub(super) first_move: u32,
    pub(super) is_reversed: bool,
}

/// The nodes of a block and the corridors between them.
#[derive(Default)]
pub(super) struct Trace {
    /// In order.
    pub(super) places: Vec<u32>,
    pub(super) links: Vec<[Link; 4]>,
    pub(super) moves: Moves,
    /// The first node of each word of the rows that has any.
    first_of_word: Vec<u32>,
    /// The ways out of nodes that no walker has taken yet.
    waiting: Vec<(u32, Direction)>,
    /// For each walker, the turns of its rounds so far, the earliest of each in the low bits.
    trails: [Vec<u32>; WALKERS],
    /// The steps that were walked, in vain too.
    pub(super) steps: u64,
}

impl Trace {
    /// Lists the nodes, unless there are more than `most`.
    #[inline(always)]
    pub(super) fn list_nodes(&mut self, rows: &Rows, most: usize) -> Option<()> {
        self.places.clear();
        self.first_of_word.resize(rows.nodes.len(), 0);
        for (group, words) in rows
            .nodes
            .as_chunks::<4>()
            .0
            .iter()
            .enumerate()
            .filter(|(_, words)| words.iter().fold(0, |any, word| any | word) != 0)
        {
            for (word, mut nodes) in (4 * group..).zip(words.iter().copied()) {
                self.first_of_word[word] = self.places.len() as u32;
                while nodes != 0 {
                    self.places.push(64 * word as u32 + nodes.trailing_zeros());
                    nodes &= nodes - 1;
                }
            }
            if self.places.len() > most {
                return None;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn node_at(&self, rows: &Rows, place: usize) -> Option<u32> {
        let (nodes, bit) = (rows.nodes[place / 64], 1 << (place % 64));
        (nodes & bit != 0)
            .then(|| self.first_of_word[place / 64] + (nodes & (bit - 1)).count_ones())
    }

    #[inline(always)]
    pub(super) fn walk(&mut self, rows: &Rows, frame: &Frame) {
        self.find_ways_out(rows);
        self.link_rays(rows, frame);
        let (strides, turns) = (rows.strides(), bytemuck::cast_slice::<u64, u32>(&rows.turns));
        // By the last move and the turn: the change of state.
        let changes: [State; 16] = std::array::from_fn(|case| {
            let (way, turn) = (case / 4, case % 4);
            let next = if turn == 0 { way } else { way ^ 2 ^ turn };
            let stride = if turn == 0 { 0 } else { (2 * strides[next]) as State };
            stride.wrapping_add((next as State).wrapping_sub(way as State) << WAY_SHIFT)
        });
        let (mut states, mut origins, mut busy) =
            ([0 as State; WALKERS], [(0, Direction::East); WALKERS], 0);
        loop {
            while busy < WALKERS
                && let Some((node, way)) = self.next_way_out()
            {
                let place =
                    self.places[node as usize].wrapping_add_signed(strides[way as usize] as i32);
                (states[busy], origins[busy]) =
                    ((2 * place) | (way as State) << WAY_SHIFT, (node, way));
                busy += 1;
            }
            // An idle walker stands in the blank row.
            states[busy..].fill(0);
            let taken = match busy {
                0 => return,
                1..=2 => round::<2>(&mut states, turns, &changes),
                3..=4 => round::<4>(&mut states, turns, &changes),
                _ => round::<WALKERS>(&mut states, turns, &changes),
            };
            self.steps += u64::from(ROUND) * busy.max(4) as u64;
            for walker in (0..busy).rev() {
                self.trails[walker].push(taken[walker]);
                if taken[walker] >> 30 == 0 {
                    self.arrive(rows, walker, origins[walker], states[walker]);
                    self.trails[walker].clear();
                    busy -= 1;
                    (states[walker], origins[walker]) = (states[busy], origins[busy]);
                    self.trails.swap(walker, busy);
                }
            }
        }
    }

    /// Nodes that are listed together are often joined, and would walk one corridor from both ends at
    /// once. So they are taken far apart.
    #[inline(always)]
    fn find_ways_out(&mut self, rows: &Rows) {
        const SCATTER: usize = 61;
        let strides = rows.strides();
        self.moves.clear();
        self.steps = 0;
        self.links.clear();
        self.links.resize(self.places.len(), [Link::Nothing; 4]);
        for first in 0..SCATTER {
            for node in (first..self.places.len()).step_by(SCATTER) {
                for way in Direction::ALL {
                    if rows.is_open(
                        (self.places[node] as usize).wrapping_add_signed(strides[way as usize]),
                    ) {
                        self.links[node][way as usize] = Link::Unwalked;
                        self.waiting.push((node as u32, way));
                    }
                }
            }
        }
    }

    /// Corridors straight across the block need no walk, and no moves.
    #[inline(always)]
    fn link_rays(&mut self, rows: &Rows, frame: &Frame) {
        for (way, places) in rows.rays(frame) {
            let [from, to] =
                places.map(|place| self.node_at(rows, place).expect("a ray ends at ports"));
            let steps = ((places[1] - places[0]) / rows.strides()[way as usize] as usize) as u32;
            self.link(
                (from, way),
                Corridor {
                    node: to,
                    back: way.opposite(),
                    steps,
                    first_move: 0,
                    is_reversed: false,
                },
            );
        }
    }

    #[inline(always)]
    fn link(&mut self, (from, way): (u32, Direction), corridor: Corridor) {
        let back = Corridor { node: from, back: way, is_reversed: true, ..corridor };
        self.links[from as usize][way as usize] = Link::To(corridor);
        self.links[corridor.node as usize][corridor.back as usize] = Link::To(back);
    }

    #[inline(always)]
    fn next_way_out(&mut self) -> Option<(u32, Direction)> {
        loop {
            let (node, way) = self.waiting.pop()?;
            if matches!(self.links[node as usize][way as usize], Link::Unwalked) {
                return Some((node, way));
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, rows: &Rows, walker: usize, (from, way): (u32, Direction), state: State) {
        let link = &mut self.links[from as usize][way as usize];
        if !matches!(link, Link::Unwalked) {
            return;
        }
        *link = Link::Nothing;
        let Some(to) = self.node_at(rows, ((state & PLACE_MASK) / 2) as usize) else { return };
        let back = Direction::from_code((state >> WAY_SHIFT).into()).opposite();
        if to == from {
            self.links[to as usize][back as usize] = Link::Nothing;
            return;
        }
        let first_move = self.moves.len() as u32;
        self.moves.push(way);
        let mut last = way as u32;
        for &turns in &self.trails[walker] {
            let (codes, count) = moves_of(turns, &mut last);
            self.moves.push_codes(codes.into(), count.into());
        }
        let steps = self.moves.len() as u32 - first_move;
        self.link((from, way), Corridor { node: to, back, steps, first_move, is_reversed: false });
    }
}

/// Takes a round of steps with the first `N` walkers, and returns the turns of each.
///
/// It is kept out of the vector kernel, where the compiler would put the walkers in one vector and
/// so make each wait for the slowest load.
#[inline(never)]
fn round<const N: usize>(
    states: &mut [State; WALKERS],
    turns: &[u32],
    changes: &[State; 16],
) -> [u32; WALKERS] {
    let mask = turns.len() - 1;
    let (turns, mut walkers, mut taken) = (&turns[..=mask], *states, [0u32; WALKERS]);
    for _ in 0..ROUND {
        for (state, taken) in walkers[..N].iter_mut().zip(&mut taken) {
            // The halves of a word are in the machine's order.
            let word = (*state as usize / 32) ^ usize::from(cfg!(target_endian = "big"));
            let turn = turns[word & mask].wrapping_shr(*state) & 3;
            *state = state.wrapping_add(changes[(*state >> 28 | turn) as usize]);
            *taken = (*taken | turn).rotate_right(2);
        }
    }
    *states = walkers;
    taken
}

/// The moves of a round and their number, from its turns and the `last` move before it.
#[inline(always)]
fn moves_of(turns: u32, last: &mut u32) -> (u32, u32) {
    const STRAIGHT: u32 = 0xaaaa_aaaa;
    let count = (33 - turns.leading_zeros()) / 2;
    let mut codes = turns ^ STRAIGHT;
    for span in [2, 4, 8, 16] {
        codes ^= codes << span;
    }
    codes ^= *last * (STRAIGHT >> 1);
    *last = codes >> 30;
    (codes & ((1u64 << (2 * count)) - 1) as u32, count)
}
