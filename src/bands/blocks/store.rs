//! Where blocks wait between steps, with the offers that wait for them.
//!
//! Those that have waited longest go to a temporary file. There a block has two *shelves* at most,
//! which never grow: one with room for a label at each door, and one for a sketch. The first holds
//! the block's offers, or a field's labels, which have then taken the offers in. A sketch that is
//! too large for the block's share of the disk becomes a field.

use std::io;

use super::budget::Cut;
use super::field::{Field, Lines};
use super::form::Form;
use super::label::Label;
use crate::bands::spool::Spool;
use crate::search::skeleton::block::Plan;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Unread,
    Sketch,
    Field,
}

/// Some words in the file.
#[derive(Clone, Copy)]
struct Shelf {
    offset: u64,
    len: u32,
}

#[derive(Default)]
struct Entry {
    kind: Kind,
    /// Whether any of its labels were found as a field's.
    is_flooded: bool,
    held: Option<Box<Held>>,
    doors_shelf: Option<Shelf>,
    sketch_shelf: Option<Shelf>,
}

/// The part of a block that is in memory.
#[derive(Default)]
struct Held {
    form: Option<Form>,
    /// Whether the form differs from that on its shelf.
    is_changed: bool,
    offers: Vec<Label>,
    last_used: u64,
}

impl Held {
    fn bytes(&self) -> u64 {
        let form = self.form.as_ref().map_or(0, Form::bytes);
        form + (size_of::<Self>() + self.offers.capacity() * size_of::<Label>()) as u64
    }
}

pub(super) struct Store {
    cut: Cut,
    plan: Plan,
    entries: Vec<Entry>,
    /// The blocks that have a part in memory, and the bytes of those parts.
    held: Vec<usize>,
    bytes: u64,
    clock: u64,
    pub(super) spool: Spool,
}

impl Store {
    pub(super) fn new(cut: Cut) -> io::Result<Self> {
        let plan = cut.plan();
        let entries = (0..plan.blocks()).map(|_| Entry::default()).collect();
        Ok(Self { cut, plan, entries, held: Vec::new(), bytes: 0, clock: 0, spool: Spool::new()? })
    }

    pub(super) fn kind(&self, block: usize) -> Kind {
        self.entries[block].kind
    }

    pub(super) fn is_flooded(&self, block: usize) -> bool {
        self.entries[block].is_flooded
    }

    /// The block's form, if that is in memory.
    pub(super) fn peek(&self, block: usize) -> Option<&Form> {
        self.entries[block].held.as_ref()?.form.as_ref()
    }

    /// Changes what is held of a block, and keeps count of the bytes.
    fn with<T>(&mut self, block: usize, change: impl FnOnce(&mut Held) -> T) -> T {
        let held = self.entries[block].held.get_or_insert_with(|| {
            self.held.push(block);
            self.bytes += Held::default().bytes();
            Box::default()
        });
        self.bytes -= held.bytes();
        let result = change(held);
        self.bytes += held.bytes();
        self.clock += 1;
        held.last_used = self.clock;
        result
    }

    pub(super) fn offer(&mut self, block: usize, offers: &[Label]) {
        self.with(block, |held| held.offers.extend(offers));
    }

    /// The block's form, if it has been read.
    pub(super) fn form(&mut self, block: usize) -> io::Result<Option<&Form>> {
        let loaded = if self.peek(block).is_none() { self.load(block)? } else { None };
        self.with(block, |held| held.form = held.form.take().or(loaded));
        Ok(self.peek(block))
    }

    /// Takes out a block's form and its offers, for a step. The new form must be [`put`](Self::put) back.
    pub(super) fn take(&mut self, block: usize) -> io::Result<(Option<Form>, Vec<Label>)> {
        self.form(block)?;
        let (form, mut offers) =
            self.with(block, |held| (held.form.take(), std::mem::take(&mut held.offers)));
        offers.append(&mut self.unshelve_offers(block)?);
        Ok((form, offers))
    }

    pub(super) fn put(&mut self, block: usize, form: Form, is_changed: bool) {
        let entry = &mut self.entries[block];
        entry.is_flooded = matches!(form, Form::Field(_));
        entry.kind = if entry.is_flooded { Kind::Field } else { Kind::Sketch };
        self.with(block, |held| {
            held.form = Some(form);
            held.is_changed |= is_changed;
        });
    }

    /// Keeps no more than so many bytes in memory.
    pub(super) fn trim(&mut self, bytes: u64) -> io::Result<()> {
        if self.bytes <= bytes {
            return Ok(());
        }
        let last_used = |block: usize| self.entries[block].held.as_ref().map(|held| held.last_used);
        self.held.sort_by_cached_key(|&block| std::cmp::Reverse(last_used(block)));
        // With some room to spare, the sorting is rare.
        while self.bytes > bytes - bytes / 16
            && let Some(block) = self.held.pop()
        {
            let held = self.entries[block].held.take().expect("it is listed");
            self.bytes -= held.bytes();
            self.shelve(block, *held)?;
        }
        Ok(())
    }

    fn load(&self, block: usize) -> io::Result<Option<Form>> {
        let entry = &self.entries[block];
        Ok(match entry.kind {
            Kind::Unread => None,
            Kind::Field => Some(Form::Field(Field::of_labels(self.labels(entry.doors_shelf)?))),
            Kind::Sketch => {
                let form = Form::from_words(&self.words(entry.sketch_shelf)?);
                Some(form.ok_or_else(|| io::Error::other("a temporary file is damaged"))?)
            }
        })
    }

    fn words(&self, shelf: Option<Shelf>) -> io::Result<Vec<u64>> {
        match shelf {
            Some(Shelf { offset, len: len @ 1.. }) => self.spool.read(offset, len as usize),
            _ => Ok(Vec::new()),
        }
    }

    fn labels(&self, shelf: Option<Shelf>) -> io::Result<Vec<Label>> {
        Ok(self.words(shelf)?.into_iter().map(Label).collect())
    }

    fn shelve(&mut self, block: usize, held: Held) -> io::Result<()> {
        let (Held { mut form, is_changed, mut offers, .. }, frame) = (held, self.plan.frame(block));
        if form.is_none() && self.kind(block) == Kind::Field && !offers.is_empty() {
            form = self.load(block)?;
        }
        let mut field = match form {
            None => return self.shelve_offers(block, offers),
            Some(Form::Field(_)) if !is_changed && offers.is_empty() => return Ok(()),
            Some(Form::Field(field)) => field,
            Some(Form::Sketch(sketch)) if !self.cut.can_shelve(&frame, sketch.bytes()) => {
                offers.append(&mut self.unshelve_offers(block)?);
                self.entries[block].kind = Kind::Field;
                Field::of_doors(&frame, sketch.doors())
            }
            Some(sketch) => {
                self.shelve_sketch(block, &sketch, is_changed)?;
                return self.shelve_offers(block, offers);
            }
        };
        field.take_in(&frame, &offers);
        self.shelve_doors(block, &field.labels)
    }

    fn shelve_sketch(&mut self, block: usize, form: &Form, is_changed: bool) -> io::Result<()> {
        match &mut self.entries[block].sketch_shelf {
            Some(shelf) if is_changed => self.spool.write(shelf.offset, &form.label_words()),
            Some(_) => Ok(()),
            none => {
                let words = form.words();
                let offset = self.spool.reserve(words.len());
                *none = Some(Shelf { offset, len: words.len() as u32 });
                self.spool.write(offset, &words)
            }
        }
    }

    /// Only the best offer for each door is kept.
    fn shelve_offers(&mut self, block: usize, mut offers: Vec<Label>) -> io::Result<()> {
        if offers.is_empty() {
            return Ok(());
        }
        offers.append(&mut self.unshelve_offers(block)?);
        offers.sort_unstable_by_key(|&offer| (offer.door(), offer));
        offers.dedup_by_key(|offer| offer.door());
        self.shelve_doors(block, &offers)
    }

    fn shelve_doors(&mut self, block: usize, labels: &[Label]) -> io::Result<()> {
        let shelf = self.entries[block].doors_shelf.get_or_insert_with(|| {
            let doors = Lines::new(&self.plan.frame(block)).len();
            Shelf { offset: self.spool.reserve(doors), len: 0 }
        });
        shelf.len = labels.len() as u32;
        self.spool.write(shelf.offset, &Vec::from_iter(labels.iter().map(|label| label.0)))
    }

    fn unshelve_offers(&mut self, block: usize) -> io::Result<Vec<Label>> {
        if self.kind(block) == Kind::Field {
            return Ok(Vec::new());
        }
        let offers = self.labels(self.entries[block].doors_shelf)?;
        if let Some(shelf) = &mut self.entries[block].doors_shelf {
            shelf.len = 0;
        }
        Ok(offers)
    }
}
