//! A block with too many junctions for a graph: a label for each cell of its lines. A step is a
//! breadth-first search of its cells, which lets each offer in at its level.
//!
//! Most steps only correct a few distances near a line. So a field also keeps every cell's distance
//! modulo 3, while there is room. Neighbours differ by at most one, so those *codes* tell a search
//! at each move whether it is still ahead of the old distances, and it stops where it is not. Without
//! them, the next step floods the whole block again from its lines.

use std::ops::Range;

use super::label::{Door, Label, Leg, News};
use crate::bands::{pack, unpack};
use crate::path::moves::Moves;
use crate::search::skeleton::block::Frame;
use crate::{Direction, Point};

pub(super) struct Field {
    /// Those of the east, south, west and north lines, by [`Lines::index`].
    pub(super) labels: Vec<Label>,
    /// Four cells a byte, one from each quarter of a [`Canvas`]. Empty if they are not kept.
    codes: Vec<u8>,
}

/// Where a block's lines lie, and where their labels are.
pub(super) struct Lines {
    /// For each side: the index of its first label. The last entry is their number.
    firsts: [usize; 5],
    /// The block's own columns and rows, counted from the first that is read.
    own: [[usize; 2]; 2],
}

impl Lines {
    pub(super) fn new(frame: &Frame) -> Self {
        let own = [frame.columns.local(), frame.rows.local()];
        let are_lines = frame.has_lines();
        let mut firsts = [0; 5];
        for side in 0..4 {
            let [first, last] = own[1 - side % 2];
            firsts[side + 1] = firsts[side] + if are_lines[side] { last + 1 - first } else { 0 };
        }
        Self { firsts, own }
    }

    pub(super) fn len(&self) -> usize {
        self.firsts[4]
    }

    #[inline]
    pub(super) fn index(&self, door: Door) -> usize {
        let side = door.side() as usize;
        self.firsts[side] + usize::from(door.at()) - self.own[1 - side % 2][0]
    }

    /// The places of a side's doors along it. There are none at the maze's edge.
    fn along(&self, side: Direction) -> Range<u16> {
        let len = self.firsts[side as usize + 1] - self.firsts[side as usize];
        let first = self.own[1 - side as usize % 2][0];
        first as u16..(first + len) as u16
    }

    /// In the order of their labels.
    fn doors(&self) -> impl Iterator<Item = Door> {
        let of_side = |side| self.along(side).map(move |at| Door::new(side, at));
        Direction::ALL.into_iter().flat_map(of_side)
    }

    #[inline]
    fn cell(&self, door: Door) -> [usize; 2] {
        let ([[left, right], [top, bottom]], at) = (self.own, door.at().into());
        [[right, at], [at, bottom], [left, at], [at, top]][door.side() as usize]
    }

    /// The doors that a cell on some line is: two in a corner.
    #[inline]
    fn doors_at(&self, [x, y]: [usize; 2]) -> impl Iterator<Item = Door> {
        let is_line =
            |side: &Direction| self.firsts[*side as usize] < self.firsts[*side as usize + 1];
        let door = move |side: Direction| Door::new(side, [y, x][side as usize % 2] as u16);
        let doors = Direction::ALL.into_iter().filter(is_line).map(door);
        doors.filter(move |&door| self.cell(door) == [x, y])
    }
}

impl Field {
    pub(super) fn new(frame: &Frame) -> Self {
        Self::of_labels(vec![Label::UNREACHED; Lines::new(frame).len()])
    }

    pub(super) fn of_labels(labels: Vec<Label>) -> Self {
        Self { labels, codes: Vec::new() }
    }

    /// The labels of the other doors are found by the next step.
    pub(super) fn of_doors(frame: &Frame, known: impl Iterator<Item = (Door, Label)>) -> Self {
        let (lines, mut field) = (Lines::new(frame), Self::new(frame));
        known.for_each(|(door, label)| field.labels[lines.index(door)] = label);
        field
    }

    /// Gives up the codes, and keeps the offers as labels, from which the next step will spread.
    pub(super) fn take_in(&mut self, frame: &Frame, offers: &[Label]) {
        let lines = Lines::new(frame);
        self.codes = Vec::new();
        for &offer in offers {
            let old = &mut self.labels[lines.index(offer.door())];
            if offer.distance() < old.distance() {
                *old = offer;
            }
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.labels[..]) + self.codes.len()) as u64
    }

    pub(super) fn has_codes(&self) -> bool {
        !self.codes.is_empty()
    }

    /// Spreads the offers. Unless it [has codes](Self::has_codes), the block must be
    /// [drawn](Canvas::draw) on the canvas.
    pub(super) fn step(
        &mut self,
        frame: &Frame,
        [starts, exits]: [&[Point]; 2],
        mut offers: Vec<Label>,
        canvas: &mut Canvas,
    ) -> News {
        let (lines, mut seeds) = (Lines::new(frame), Vec::new());
        if self.has_codes() {
            canvas.unpack(frame, &self.codes);
        } else {
            seeds.extend(starts.iter().map(|&start| canvas.seed(frame, start, Label::START)));
            for (door, &label) in lines.doors().zip(&self.labels) {
                if label != Label::UNREACHED {
                    seeds.push(canvas.seed(frame, door.cell(frame), label));
                }
            }
        }
        offers.sort_unstable();
        for offer in offers {
            let has_codes = self.has_codes();
            let old = &mut self.labels[lines.index(offer.door())];
            if offer.distance() < old.distance() {
                let gain = if has_codes { old.distance() - offer.distance() } else { u64::MAX };
                let place = canvas.place(lines.cell(offer.door()));
                seeds.push((offer.distance(), Walker::new(place, offer.door(), gain)));
                *old = offer;
            }
        }
        canvas.mark_lines(&lines);
        for &exit in exits {
            let place = canvas.place_of(frame, exit);
            canvas.cells[place] |= EXIT;
        }

        let (mut news, origin) = (News::default(), frame.origin());
        canvas.flood(seeds, u64::MAX, |[x, y], flags, label| {
            if flags & EXIT != 0 && news.exit.is_none() {
                let exit = Point::new(origin.x + x as u64, origin.y + y as u64);
                news.exit = Some((label, pack(exit)));
            }
            for door in lines.doors_at([x, y]).filter(|_| flags & ON_LINE != 0) {
                let old = &mut self.labels[lines.index(door)];
                if label.distance() < old.distance() {
                    news.labelled += 1;
                    news.corrected += u64::from(*old != Label::UNREACHED);
                    news.offers.push(Label::new(label.distance(), door));
                    *old = label;
                }
            }
        });
        canvas.pack(&mut self.codes);
        news
    }
}

/// A cell's byte: its code, or `WALL`, and three flags. A cell that is unreached has code 0.
const CODE: u8 = 3;
const WALL: u8 = 3;
const MET: u8 = 4;
const ON_LINE: u8 = 8;
const EXIT: u8 = 16;

/// A cell of the frontier: its place, its door, and above those, by how much it has come nearer,
/// less one. So a walker that is no longer ahead is negative.
#[derive(Clone, Copy, Default)]
struct Walker(i64);

impl Walker {
    const DOOR_SHIFT: u32 = 24;
    const GAIN_SHIFT: u32 = 40;
    /// A move loses at most two, so this is more than any path in a block can lose.
    const MOST_GAIN: i64 = 1 << 22;

    /// What a move adds to a walker, by its cell's old code and the low bits of the next cell's byte.
    const GAINS: [[i64; 8]; 4] = {
        let mut gains = [[-Self::MOST_GAIN << Self::GAIN_SHIFT; 8]; 4];
        let mut pair = 0;
        while pair < 9 {
            let (here, next) = (pair / 3, pair % 3);
            gains[here][next] = [-1, 0, -2][(next + 3 - here) % 3] << Self::GAIN_SHIFT;
            pair += 1;
        }
        gains
    };

    fn new(place: usize, door: Door, gain: u64) -> Self {
        let gain = gain.min(Self::MOST_GAIN as u64) as i64 - 1;
        Self(gain << Self::GAIN_SHIFT | i64::from(door.0) << Self::DOOR_SHIFT | place as i64)
    }

    #[inline]
    fn place(self) -> usize {
        self.0 as usize % (1 << Self::DOOR_SHIFT)
    }

    #[inline]
    fn door(self) -> Door {
        Door((self.0 >> Self::DOOR_SHIFT) as u16)
    }
}

/// A walker, and the level at which it sets out.
type Seed = (u64, Walker);

/// One worker's memory for searching fields: a byte for each cell that a block reads, with a row of
/// walls above and below, and at least one wall after each row.
#[derive(Default)]
pub(super) struct Canvas {
    cells: Vec<u8>,
    stride: usize,
    frontiers: [Vec<Walker>; 2],
    /// The places that the last flood came to, until there were [too many](Self::most_touched).
    touched: Vec<u32>,
}

impl Canvas {
    fn fit(&mut self, frame: &Frame) {
        self.stride = (frame.columns.read_len() + 1).next_multiple_of(8);
        let len = self.stride * (frame.rows.read_len() + 2);
        self.cells.reserve_exact(len.saturating_sub(self.cells.len()));
        self.cells.resize(len, WALL);
    }

    /// Takes a block's cells, all unreached, from rows of so many words.
    pub(super) fn draw(&mut self, frame: &Frame, rows: &[u64], words: usize) {
        const BYTES: [[u8; 8]; 256] = {
            let (mut bytes, mut bit) = ([[0; 8]; 256], 0);
            while bit < 8 * 256 {
                bytes[bit / 8][bit % 8] = if (bit / 8) >> (bit % 8) & 1 == 0 { WALL } else { 0 };
                bit += 1;
            }
            bytes
        };
        self.fit(frame);
        let (stride, last) = (self.stride, self.cells.len() - self.stride);
        self.cells[..stride].fill(WALL);
        self.cells[last..].fill(WALL);
        for (cells, row) in self.cells[stride..last].chunks_mut(stride).zip(rows.chunks(words)) {
            for (cells, word) in cells.as_chunks_mut::<8>().0.chunks_mut(8).zip(row) {
                for (cells, bits) in cells.iter_mut().zip(word.to_le_bytes()) {
                    *cells = BYTES[usize::from(bits)];
                }
            }
        }
    }

    fn unpack(&mut self, frame: &Frame, codes: &[u8]) {
        self.fit(frame);
        for (cells, shift) in self.cells.chunks_mut(codes.len()).zip([0, 2, 4, 6]) {
            cells.iter_mut().zip(codes).for_each(|(cell, codes)| *cell = codes >> shift & CODE);
        }
    }

    /// So many cells take as long one by one as all do together.
    fn most_touched(&self) -> usize {
        self.cells.len() / 64
    }

    /// Undoes the first flood of a block that was drawn, unless to draw it again is quicker.
    pub(super) fn wipe(&mut self) -> bool {
        let are_few = self.touched.len() <= self.most_touched();
        if are_few {
            self.touched.iter().for_each(|&place| self.cells[place as usize] = 0);
        }
        are_few
    }

    /// `codes` are empty, or those from before the last flood.
    fn pack(&self, codes: &mut Vec<u8>) {
        if !codes.is_empty() && self.touched.len() <= self.most_touched() {
            let quarter = codes.len() as u32;
            for &place in &self.touched {
                let (byte, shift) = (&mut codes[(place % quarter) as usize], place / quarter * 2);
                *byte = *byte & !(CODE << shift) | (self.cells[place as usize] & CODE) << shift;
            }
            return;
        }
        codes.clear();
        codes.resize(self.cells.len() / 4, 0);
        for (cells, shift) in self.cells.chunks(codes.len()).zip([0, 2, 4, 6]) {
            codes.iter_mut().zip(cells).for_each(|(codes, cell)| *codes |= (cell & CODE) << shift);
        }
    }

    #[inline]
    fn place(&self, [x, y]: [usize; 2]) -> usize {
        (y + 1) * self.stride + x
    }

    fn place_of(&self, frame: &Frame, cell: Point) -> usize {
        let origin = frame.origin();
        self.place([cell.x - origin.x, cell.y - origin.y].map(|at| at as usize))
    }

    /// A seed on a canvas with no old distances.
    fn seed(&self, frame: &Frame, cell: Point, label: Label) -> Seed {
        (label.distance(), Walker::new(self.place_of(frame, cell), label.door(), u64::MAX))
    }

    fn mark_lines(&mut self, lines: &Lines) {
        for side in Direction::ALL {
            let along = lines.along(side);
            let first = self.place(lines.cell(Door::new(side, along.start)));
            let cells = self.cells[first..].iter_mut().step_by([self.stride, 1][side as usize % 2]);
            cells.take(along.len()).for_each(|cell| *cell |= ON_LINE);
        }
    }

    /// Gives new codes to the cells that the seeds bring nearer, as far as the level `limit`, and
    /// calls `arrive` for those that are marked.
    fn flood(
        &mut self,
        mut seeds: Vec<Seed>,
        limit: u64,
        mut arrive: impl FnMut([usize; 2], u8, Label),
    ) {
        let most_touched = self.most_touched();
        let Self { cells, stride, frontiers: [now, next], touched } = self;
        touched.clear();
        let (cells, stride) = (&mut cells[..], *stride);
        seeds.sort_unstable_by_key(|&(level, _)| std::cmp::Reverse(level));
        let (mut level, mut count) = (0, 0);
        loop {
            level = match seeds.last() {
                _ if count > 0 => level + 1,
                Some(&(level, _)) => level,
                None => return,
            };
            while let Some((_, walker)) = seeds.pop_if(|seed| seed.0 == level) {
                let cell = &mut cells[walker.place()];
                if *cell & (MET | CODE) < WALL {
                    *cell |= MET;
                    now.resize(now.len().max(count + 1), Walker::default());
                    now[count] = walker;
                    count += 1;
                }
            }
            if touched.len() <= most_touched {
                touched.extend(now[..count].iter().map(|walker| walker.place() as u32));
            }
            if level > limit {
                return;
            }
            if next.len() < 4 * count {
                next.resize(4 * count, Walker::default());
            }
            let (code, mut tail, ahead) = ((level % 3) as u8, 0, &mut next[..]);
            for &walker in &now[..count] {
                let place = walker.place();
                let cell = std::mem::replace(&mut cells[place], code | MET);
                if cell >= ON_LINE {
                    let label = Label::new(level, walker.door());
                    arrive([place % stride, place / stride - 1], cell, label);
                }
                // A cell that is not improved from here never will be, as later levels are no nearer.
                let gains = &Walker::GAINS[usize::from(cell & CODE)];
                for way in [1, stride as isize, -1, -(stride as isize)] {
                    let beside = &mut cells[place.wrapping_add_signed(way)];
                    let moved = walker.0 + way as i64 + gains[usize::from(*beside & (MET | CODE))];
                    *beside |= MET;
                    ahead[tail] = Walker(moved);
                    tail += usize::from(moved >= 0);
                }
            }
            std::mem::swap(now, next);
            count = tail;
        }
    }

    /// Appends the moves that walk a leg backwards, on a block that is newly [drawn](Self::draw) or
    /// [wiped](Self::wipe).
    /// None if the block has no such leg.
    pub(super) fn walk_back(
        &mut self,
        frame: &Frame,
        starts: &[Point],
        leg: Leg,
        moves: &mut Moves,
    ) -> Option<()> {
        let seeds = match leg.from {
            Door::START => starts.iter().map(|&at| self.seed(frame, at, Label::START)).collect(),
            door => vec![self.seed(frame, door.cell(frame), Label::START)],
        };
        // With one level more, all the neighbours of the leg's cells have their codes.
        self.flood(seeds, u64::from(leg.steps) + 1, |_, _, _| {});
        let (mut place, stride) = (self.place_of(frame, unpack(leg.to)), self.stride as isize);
        for level in (0..leg.steps).rev() {
            let beside = [1, stride, -1, -stride].map(|way| place.wrapping_add_signed(way));
            let way =
                beside.iter().position(|&next| self.cells[next] == (level % 3) as u8 | MET)?;
            moves.push(Direction::ALL[way]);
            place = beside[way];
        }
        Some(())
    }
}
