//! The work that needs a maze's cells. Each job is a pure function of them.

use super::budget::Cut;
use super::field::{Canvas, Field};
use super::form::Form;
use super::label::{Door, Label, Leg, News};
use super::sketch::{Heap, Sketch};
use crate::bands::{Packed, Source, pack, unpack};
use crate::format::ReadError;
use crate::path::moves::Moves;
use crate::search::skeleton::block::{Frame, Graph, Reducer};
use crate::simd::Isa;
use crate::{Error, Point};

/// A reduction is given up where more than one cell in so many is a node.
const CELLS_PER_NODE: u64 = 64;

/// A block, with the starts and the exits that it reads.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Site {
    pub(super) block: usize,
    pub(super) ends: [Vec<Packed>; 2],
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Job {
    /// Keeps those of these cells that are open. They are in reading order.
    Sift(Vec<Packed>),
    /// Spreads offers in a block. One that has no form yet is given one.
    Step { site: Site, form: Option<Form>, offers: Vec<Label> },
    /// Finds the moves of a block's legs.
    Spell { site: Site, is_field: bool, legs: Vec<Leg> },
}

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Done {
    Sifted(Vec<Packed>),
    /// `cells` are the block's open cells, if it had no form.
    Stepped {
        form: Form,
        news: News,
        cells: u64,
    },
    /// The moves that walk each leg backwards, one leg after another, and where the last ends.
    Spelt {
        moves: Moves,
        end: Packed,
    },
}

/// One worker's memory for jobs.
pub(super) struct Desk {
    cut: Cut,
    isa: Isa,
    /// The cells of the block in hand, in rows of `words` words.
    rows: Vec<u64>,
    words: usize,
    reducer: Option<Reducer>,
    heap: Heap,
    canvas: Canvas,
}

impl Desk {
    pub(super) fn new(cut: Cut, isa: Isa) -> Self {
        let (heap, canvas) = Default::default();
        Self { cut, isa, rows: Vec::new(), words: cut.plan().room().0, reducer: None, heap, canvas }
    }

    pub(super) fn run(&mut self, source: &impl Source, job: Job) -> Result<Done, ReadError> {
        let plan = self.cut.plan();
        let open = |site: Site| {
            let ends = site.ends.map(|ends| Vec::from_iter(ends.into_iter().map(unpack)));
            (plan.frame(site.block), ends)
        };
        match job {
            Job::Sift(cells) => sift(source, &cells).map(Done::Sifted),
            Job::Step { site, form, offers } => {
                let (frame, [starts, exits]) = open(site);
                self.step(source, &frame, [&starts, &exits], form, offers)
            }
            Job::Spell { site, is_field, legs } => {
                let (frame, [starts, exits]) = open(site);
                self.read(source, &frame)?;
                let done = self.spell(&frame, [&starts, &exits], is_field, &legs);
                done.ok_or_else(|| changed(&frame).into())
            }
        }
    }

    fn read(&mut self, source: &impl Source, frame: &Frame) -> Result<(), ReadError> {
        let [columns, rows] = [&frame.columns.read, &frame.rows.read];
        self.rows.clear();
        self.rows.resize(self.words * frame.rows.read_len(), 0);
        let [columns, rows] = [columns, rows].map(|span| *span.start()..span.end() + 1);
        source.read_area(columns, rows, &mut self.rows)
    }

    /// The graph of the block that has been read, unless it has too many nodes, and its open cells.
    fn reduce(&mut self, frame: &Frame, ends: [&[Point]; 2]) -> (Option<Graph>, u64) {
        let plan = self.cut.plan();
        let reducer = self.reducer.get_or_insert_with(|| Reducer::new(&plan));
        reducer.blank().0[..self.rows.len()].copy_from_slice(&self.rows);
        let most_nodes = (plan.room_cells() / CELLS_PER_NODE).max(self.cut.most_sketch_bytes / 32);
        let (graph, effort) = reducer.reduce(self.isa, frame, &ends.concat(), most_nodes as usize);
        (graph, effort.cells)
    }

    fn step(
        &mut self,
        source: &impl Source,
        frame: &Frame,
        ends @ [starts, exits]: [&[Point]; 2],
        form: Option<Form>,
        offers: Vec<Label>,
    ) -> Result<Done, ReadError> {
        let (is_new, mut cells) = (form.is_none(), 0);
        let mut form = match form {
            Some(form) => form,
            None => {
                self.read(source, frame)?;
                let graph;
                (graph, cells) = self.reduce(frame, ends);
                match graph.map(|graph| Sketch::new(graph.without_moves(), exits)) {
                    Some(sketch) if sketch.bytes() <= self.cut.most_sketch_bytes => {
                        Form::Sketch(Box::new(sketch))
                    }
                    _ => Form::Field(Field::new(frame)),
                }
            }
        };
        let news = match &mut form {
            Form::Sketch(sketch) => sketch.step(starts, &offers, &mut self.heap),
            Form::Field(_) if is_new && offers.is_empty() && starts.is_empty() => News::default(),
            Form::Field(field) => {
                if !field.has_codes() {
                    if !is_new {
                        self.read(source, frame)?;
                    }
                    self.canvas.draw(frame, &self.rows, self.words);
                }
                field.step(frame, ends, offers, &mut self.canvas)
            }
        };
        Ok(Done::Stepped { form, news, cells })
    }

    /// None if the block that has been read has no such legs.
    fn spell(
        &mut self,
        frame: &Frame,
        ends @ [starts, _]: [&[Point]; 2],
        is_field: bool,
        legs: &[Leg],
    ) -> Option<Done> {
        let mut sketch = match is_field {
            true => None,
            false => Some(Sketch::new(self.reduce(frame, ends).0?, &[])),
        };
        let (mut moves, mut leg_moves, mut end) = (Moves::default(), Moves::default(), None);
        for (index, &leg) in legs.iter().enumerate() {
            leg_moves.clear();
            if let Some(sketch) = &mut sketch {
                sketch.walk_back(frame, starts, leg, &mut self.heap, &mut leg_moves)?;
            } else {
                if index == 0 || !self.canvas.wipe() {
                    self.canvas.draw(frame, &self.rows, self.words);
                }
                self.canvas.walk_back(frame, starts, leg, &mut leg_moves)?;
            }
            let from = self.follow(frame, unpack(leg.to), &leg_moves)?;
            let is_door = match leg.from {
                Door::START => starts.contains(&from),
                door => door.cell(frame) == from,
            };
            if !is_door || leg_moves.len() != u64::from(leg.steps) {
                return None;
            }
            moves.append(&leg_moves);
            end = Some(pack(from));
        }
        Some(Done::Spelt { moves, end: end? })
    }

    /// Where moves lead from a cell, if they keep to the open cells of the block that has been read.
    fn follow(&self, frame: &Frame, from: Point, moves: &Moves) -> Option<Point> {
        let (origin, row) = (frame.origin(), 64 * self.words);
        let strides = [1, row as isize, -1, -(row as isize)];
        let mut place = (from.y - origin.y) as usize * row + (from.x - origin.x) as usize;
        for way in moves.iter() {
            // The last column is wall, so no move comes round from one edge to the other.
            place = place.wrapping_add_signed(strides[way as usize]);
            if self.rows.get(place / 64)? >> (place % 64) & 1 == 0 {
                return None;
            }
        }
        Some(Point::new(origin.x + (place % row) as u64, origin.y + (place / row) as u64))
    }
}

fn changed(frame: &Frame) -> Error {
    let last = Point::new(*frame.columns.read.end(), *frame.rows.read.end());
    let first = frame.origin();
    Error::Invalid(format!(
        "the cells from {first} to {last} have changed since they were first read"
    ))
}

fn sift(source: &impl Source, cells: &[Packed]) -> Result<Vec<Packed>, ReadError> {
    /// The most columns that are read at once.
    const STRETCH: u32 = 1 << 12;
    let mut open = Vec::new();
    for cells in cells.chunk_by(|a, b| (a[0] / STRETCH, a[1]) == (b[0] / STRETCH, b[1])) {
        let (first, last) = (unpack(cells[0]), unpack(cells[cells.len() - 1]));
        let (left, mut row) = (first.x / 8 * 8, [0; STRETCH as usize / 64]);
        source.read_area(left..last.x + 1, first.y..first.y + 1, &mut row)?;
        open.extend(cells.iter().filter(|cell| {
            let x = u64::from(cell[0]) - left;
            row[(x / 64) as usize] >> (x % 64) & 1 != 0
        }));
    }
    Ok(open)
}
