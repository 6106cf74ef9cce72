//! Where blocks wait between steps, with the offers that wait for them. Those that have waited
//! longest go to a temporary file, in which each has one place.

use std::io;

use super::field::Lines;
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
    held: Option<Box<Held>>,
    form_shelf: Option<Shelf>,
    offers_shelf: Option<Shelf>,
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
    plan: Plan,
    entries: Vec<Entry>,
    /// The blocks that have a part in memory, and the bytes of those parts.
    held: Vec<usize>,
    bytes: u64,
    clock: u64,
    spool: Spool,
}

impl Store {
    pub(super) fn new(plan: Plan) -> io::Result<Self> {
        let entries = (0..plan.blocks()).map(|_| Entry::default()).collect();
        Ok(Self { plan, entries, held: Vec::new(), bytes: 0, clock: 0, spool: Spool::new()? })
    }

    pub(super) fn kind(&self, block: usize) -> Kind {
        self.entries[block].kind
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
        let mut loaded = None;
        if let (None, Some(shelf)) = (self.peek(block), self.entries[block].form_shelf) {
            let form = Form::from_words(&self.spool.read(shelf.offset, shelf.len as usize)?);
            loaded = Some(form.ok_or_else(|| io::Error::other("a temporary file is damaged"))?);
        }
        self.with(block, |held| held.form = held.form.take().or(loaded));
        Ok(self.peek(block))
    }

    /// Takes out a block's form and its offers, for a step. The new form must be [`put`](Self::put) back.
    pub(super) fn take(&mut self, block: usize) -> io::Result<(Option<Form>, Vec<Label>)> {
        self.form(block)?;
        let (form, mut offers) =
            self.with(block, |held| (held.form.take(), std::mem::take(&mut held.offers)));
        self.unshelve_offers(block, &mut offers)?;
        Ok((form, offers))
    }

    pub(super) fn put(&mut self, block: usize, form: Form, is_changed: bool) {
        self.entries[block].kind = match form {
            Form::Sketch(_) => Kind::Sketch,
            Form::Field(_) => Kind::Field,
        };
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
            if let Some(form) = &held.form {
                self.shelve_form(block, form, held.is_changed)?;
            }
            if !held.offers.is_empty() {
                self.shelve_offers(block, held.offers)?;
            }
        }
        Ok(())
    }

    fn shelve_form(&mut self, block: usize, form: &Form, is_changed: bool) -> io::Result<()> {
        match &mut self.entries[block].form_shelf {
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

    /// Only the best offer for each door is kept, so the shelf need never grow.
    fn shelve_offers(&mut self, block: usize, mut offers: Vec<Label>) -> io::Result<()> {
        self.unshelve_offers(block, &mut offers)?;
        offers.sort_unstable_by_key(|&offer| (offer.door(), offer));
        offers.dedup_by_key(|offer| offer.door());
        let shelf = self.entries[block].offers_shelf.get_or_insert_with(|| {
            let doors = Lines::new(&self.plan.frame(block)).len();
            Shelf { offset: self.spool.reserve(doors), len: 0 }
        });
        shelf.len = offers.len() as u32;
        self.spool.write(shelf.offset, &Vec::from_iter(offers.iter().map(|offer| offer.0)))
    }

    fn unshelve_offers(&mut self, block: usize, offers: &mut Vec<Label>) -> io::Result<()> {
        if let Some(shelf) = self.entries[block].offers_shelf.as_mut().filter(|shelf| shelf.len > 0)
        {
            let len = std::mem::take(&mut shelf.len) as usize;
            offers.extend(self.spool.read(shelf.offset, len)?.into_iter().map(Label));
        }
        Ok(())
    }
}
