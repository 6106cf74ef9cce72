//! A block as rows of bits, and which of its cells are nodes.
//!
//! A cell's *place* is its bit's number. A blank row lies above the first and below the last, and the
//! last column is wall, so every open cell has four neighbours.

use std::ops::RangeInclusive;

use super::plan::{Frame, MOST_WORDS};
use crate::Direction;
use crate::grid::rows::span;

pub(super) struct Rows {
    /// In one row.
    pub(super) words: usize,
    /// The words between the blank rows.
    len: usize,
    pub(super) open: Vec<u64>,
    /// The ends, and the cells of the lines from which a step leads into the block.
    pub(super) terminals: Vec<u64>,
    /// Cells of wide corridors in which no path needs to turn; then, all in which walkers go straight on.
    straight: Vec<u64>,
    /// The terminals, and the other cells where a path has a choice.
    pub(super) nodes: Vec<u64>,
    /// Two bits a cell, 32 cells a word: the codes of a corridor cell's two ways out, XORed. So the
    /// way in gives the way on. It is zero where a corridor ends.
    pub(super) turns: Vec<u64>,
}

impl Rows {
    /// With room for `len` words between the blank rows.
    pub(super) fn new(words: usize, len: usize) -> Self {
        let plane = || vec![0; (len + 2 * words).next_multiple_of(4)];
        // A power of two, so that a mask keeps a walker within it.
        let turns = vec![0; (2 * (len + 2 * words)).next_power_of_two()];
        Self {
            words,
            len,
            open: plane(),
            terminals: plane(),
            straight: plane(),
            nodes: plane(),
            turns,
        }
    }

    /// The rows between the blank ones.
    pub(super) fn inner(&mut self) -> &mut [u64] {
        &mut self.open[self.words..][..self.len]
    }

    #[inline(always)]
    pub(super) fn place(&self, [x, y]: [usize; 2]) -> usize {
        (y + 1) * 64 * self.words + x
    }

    /// The inverse of [`place`](Self::place).
    #[inline(always)]
    pub(super) fn cell(&self, place: usize) -> [usize; 2] {
        let shift = (64 * self.words).trailing_zeros();
        [place & ((1 << shift) - 1), (place >> shift) - 1]
    }

    /// The change of place by each move.
    #[inline(always)]
    pub(super) fn strides(&self) -> [isize; 4] {
        let row = 64 * self.words as isize;
        [1, row, -1, -row]
    }

    #[inline(always)]
    pub(super) fn is_open(&self, place: usize) -> bool {
        self.open[place / 64] >> (place % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn is_terminal(&self, place: usize) -> bool {
        self.terminals[place / 64] >> (place % 64) & 1 != 0
    }

    /// The open cells in a rectangle.
    #[inline(always)]
    pub(super) fn count(&self, columns: std::ops::Range<u64>, rows: std::ops::Range<usize>) -> u64 {
        let kept: Vec<u64> = (0..self.words).map(|word| span(word, columns.clone())).collect();
        let mut count = 0;
        for row in self.open[(rows.start + 1) * self.words..(rows.end + 1) * self.words]
            .chunks_exact(self.words)
        {
            count += row
                .iter()
                .zip(&kept)
                .map(|(open, kept)| u64::from((open & kept).count_ones()))
                .sum::<u64>();
        }
        count
    }

    #[inline(always)]
    pub(super) fn count_nodes(&self) -> u64 {
        self.nodes.iter().map(|nodes| u64::from(nodes.count_ones())).sum()
    }

    /// The places along a side of the block, if that is a line.
    pub(super) fn line(
        &self,
        frame: &Frame,
        side: Direction,
    ) -> impl Iterator<Item = usize> + use<> {
        let ([left, right], [top, bottom]) = (frame.columns.local(), frame.rows.local());
        let (is_line, first, last) = match side {
            Direction::East => (frame.columns.lines[1], [right, top], [right, bottom]),
            Direction::South => (frame.rows.lines[1], [left, bottom], [right, bottom]),
            Direction::West => (frame.columns.lines[0], [left, top], [left, bottom]),
            Direction::North => (frame.rows.lines[0], [left, top], [right, top]),
        };
        let stride = self.strides()[1 - side as usize % 2] as usize;
        (self.place(first)..if is_line { self.place(last) + 1 } else { 0 }).step_by(stride)
    }

    /// Finds the terminals, the nodes and the turns of a block that has lost its halo.
    #[inline(always)]
    pub(super) fn survey(&mut self, frame: &Frame, ends: &[[usize; 2]], is_wide: bool) {
        self.terminals.fill(0);
        for side in Direction::ALL {
            let inwards = self.strides()[side.opposite() as usize];
            for place in self.line(frame, side) {
                let is_port =
                    self.is_open(place) & self.is_open(place.wrapping_add_signed(inwards));
                self.terminals[place / 64] |= u64::from(is_port) << (place % 64);
            }
        }
        for &end in ends {
            let place = self.place(end);
            self.terminals[place / 64] |= self.open[place / 64] & 1 << (place % 64);
        }
        self.straight.fill(0);
        if is_wide {
            let [top, bottom] = frame.rows.local();
            self.find_straight_columns(top + 1..=bottom + 1);
            self.find_straight_rows(frame);
        }
        self.find_turns();
    }

    /// The places of the two ends of each corridor that runs straight from a line to the opposite one.
    #[inline(always)]
    pub(super) fn rays(&self, frame: &Frame) -> Vec<(Direction, [usize; 2])> {
        let (words, [left, right], [top, bottom]) =
            (self.words, frame.columns.local(), frame.rows.local());
        let row = |y: usize| &self.straight[(y + 1) * words..][..words];
        let mut rays = Vec::new();
        if frame.columns.lines == [true; 2] {
            let is_ray = |&y: &usize| {
                let mut missing = row(y)
                    .iter()
                    .enumerate()
                    .map(|(word, cells)| span(word, left as u64 + 1..right as u64) & !cells);
                [left, right].iter().all(|&x| self.is_terminal(self.place([x, y])))
                    && self.is_open(self.place([left + 1, y]))
                    && missing.all(|cells| cells == 0)
            };
            rays.extend(
                (top..=bottom)
                    .filter(is_ray)
                    .map(|y| (Direction::East, [left, right].map(|x| self.place([x, y])))),
            );
        }
        for word in (0..words).filter(|_| frame.rows.lines == [true; 2]) {
            let [upper, lower] = [top, bottom].map(|y| self.terminals[(y + 1) * words + word]);
            let ports = upper & lower;
            let narrowed =
                |columns: u64, y| Some(columns & row(y)[word]).filter(|&columns| columns != 0);
            let columns = (top + 1..bottom).try_fold(ports, narrowed).unwrap_or(0);
            let columns = (0..64).filter(|bit| columns >> bit & 1 != 0).map(|bit| 64 * word + bit);
            rays.extend(
                columns.map(|x| (Direction::South, [top, bottom].map(|y| self.place([x, y])))),
            );
        }
        rays
    }

    /// A path can slide sideways off a vertical run of cells that has open cells all along both sides,
    /// so it need not turn there. A terminal holds it to the run, except in the first or last row of the
    /// block: the path can follow that row to where it has slid.
    #[inline(always)]
    fn find_straight_columns(&mut self, rows: RangeInclusive<usize>) {
        let (words, (top, bottom)) = (self.words, rows.into_inner());
        let (first, len) = (top * words, (bottom + 1 - top) * words);
        let [before, open, after] =
            [first - 1, first, first + 1].map(|first| &self.open[first..][..len]);
        let terminals = &self.terminals[first..][..len];
        let between_sides = |word: usize| {
            open[word]
                & (open[word] << 1 | before[word] >> 63)
                & (open[word] >> 1 | after[word] << 63)
        };

        // The cells of the other runs spread down from where a path may turn, and then up.
        let turning = &mut self.straight[first..][..len];
        for word in 0..len {
            turning[word] = open[word] & (!between_sides(word) | terminals[word]);
        }
        for word in (0..words).chain(len - words..len) {
            turning[word] = open[word] & !between_sides(word);
        }
        let mut carried = [0; MOST_WORDS];
        for (turning, open) in turning.chunks_exact_mut(words).zip(open.chunks_exact(words)) {
            for ((turning, open), carried) in turning.iter_mut().zip(open).zip(&mut carried) {
                *turning |= open & *carried;
                *carried = *turning;
            }
        }
        let mut carried = [0; MOST_WORDS];
        for (turning, open) in turning.chunks_exact_mut(words).zip(open.chunks_exact(words)).rev() {
            for ((cells, open), carried) in turning.iter_mut().zip(open).zip(&mut carried) {
                *carried = *cells | open & *carried;
                *cells = open & !*carried;
            }
        }
    }

    /// As [`find_straight_columns`](Self::find_straight_columns), for horizontal runs.
    #[inline(always)]
    fn find_straight_rows(&mut self, frame: &Frame) {
        let (words, [left, right], [top, bottom]) =
            (self.words, frame.columns.local(), frame.rows.local());
        let (mut plain, mut from_west) = ([0; MOST_WORDS], [0; MOST_WORDS]);
        let inner: [u64; MOST_WORDS] =
            std::array::from_fn(|word| span(word, left as u64 + 1..right as u64));
        for first in (top + 1..=bottom + 1).map(|y| y * words) {
            let [above, open, below] =
                [first - words, first, first + words].map(|first| &self.open[first..][..words]);
            let (terminals, mut any_pair) = (&self.terminals[first..][..words], 0);
            for word in 0..words.min(MOST_WORDS) {
                let between = open[word] & above[word] & below[word];
                plain[word] = between & !(terminals[word] & inner[word]);
                any_pair |= plain[word] & plain[word] >> 1;
            }
            if any_pair != 0 {
                let mut scan = RunScan::default();
                for word in 0..words {
                    from_west[word] = scan.after_walls(self.open[first + word], plain[word]);
                }
                let mut scan = RunScan::default();
                for word in (0..words).rev() {
                    let from_east = scan.after_walls(
                        self.open[first + word].reverse_bits(),
                        plain[word].reverse_bits(),
                    );
                    self.straight[first + word] |= from_west[word] & from_east.reverse_bits();
                }
            }
        }
    }

    #[inline(always)]
    fn find_turns(&mut self) {
        let (words, len) = (self.words, self.len);
        let [above, before, open, after, below] =
            [0, words - 1, words, words + 1, 2 * words].map(|first| &self.open[first..][..len]);
        let (terminals, straight) =
            (&self.terminals[words..][..len], &mut self.straight[words..][..len]);
        let nodes = &mut self.nodes[words..][..len];
        let turns = &mut self.turns.as_chunks_mut::<2>().0[words..][..len];
        for word in 0..len {
            let (north, south) = (above[word], below[word]);
            let (west, east) =
                (open[word] << 1 | before[word] >> 63, open[word] >> 1 | after[word] << 63);
            let three_ways = north & south & (east | west) | east & west & (north | south);
            let even_ways = !(north ^ south ^ east ^ west);
            let through = straight[word] & !terminals[word];
            nodes[word] = open[word] & three_ways & !through | terminals[word];
            let plain = open[word] & even_ways & !three_ways & !terminals[word];
            let (low, high) = (plain & (south ^ north), plain & (west ^ north) | through);
            straight[word] = high & !low;
            turns[word] = [
                interleave(high << 32 | low & 0xffff_ffff),
                interleave(high & !0xffff_ffff | low >> 32),
            ];
        }
    }
}

/// Finds the runs that begin beside a wall, a word at a time from the lowest bit up.
#[derive(Default)]
struct RunScan {
    last_is_open: bool,
    last_is_found: bool,
}

impl RunScan {
    /// The runs of `plain`, which are some of the `open` cells, whose first cell follows a wall.
    #[inline(always)]
    fn after_walls(&mut self, open: u64, plain: u64) -> u64 {
        let firsts =
            plain & (!(open << 1 | u64::from(self.last_is_open)) | u64::from(self.last_is_found));
        // The carry runs through each such run.
        let found = plain & !plain.wrapping_add(firsts);
        (self.last_is_open, self.last_is_found) = (open >> 63 != 0, found >> 63 != 0);
        found
    }
}

/// Puts the low half of a word in its even bits, and the high half in the odd ones.
#[inline(always)]
fn interleave(mut word: u64) -> u64 {
    const MIDDLES: [(u32, u64); 5] = [
        (16, 0x0000_0000_ffff_0000),
        (8, 0x0000_ff00_0000_ff00),
        (4, 0x00f0_00f0_00f0_00f0),
        (2, 0x0c0c_0c0c_0c0c_0c0c),
        (1, 0x2222_2222_2222_2222),
    ];
    for (span, middle) in MIDDLES {
        let swap = (word ^ word >> span) & middle;
        word ^= swap | swap << span;
    }
    word
}
