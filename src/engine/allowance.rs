//! The memory that a search may take, counted stage by stage.
//!
//! A stage asks before it begins, for the whole of each plane that it writes in. Of the other planes
//! only the pages that earlier stages touched count, since clearing does not give them back. Lists,
//! graphs and the path are asked for as their sizes become known.

use std::collections::HashSet;

use super::planes::{PLANES, Planes};
use crate::Error;

/// One write may make a huge page resident.
const PAGE_BYTES: usize = 2 << 20;

/// A budget, and the part of it that is spoken for.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) budget: u64,
    pub(crate) held: u64,
}

impl Allowance {
    pub(crate) const UNLIMITED: Self = Self { budget: u64::MAX, held: 0 };

    pub(crate) fn is_limited(self) -> bool {
        self.budget < u64::MAX
    }
}

/// What one search has taken of its allowance.
pub(super) struct Ledger {
    pub(super) allowance: Allowance,
    /// The pages of each plane that are resident, by their addresses.
    touched: [Option<HashSet<usize>>; PLANES],
}

impl Ledger {
    pub(super) fn new(allowance: Allowance) -> Self {
        Self { allowance, touched: Default::default() }
    }

    /// Notes the pages that a stage has written in, or that clearing is about to.
    pub(super) fn note(&mut self, planes: &Planes) {
        if !self.allowance.is_limited() {
            return;
        }
        for (index, touched) in self.touched[..planes.used()].iter_mut().enumerate() {
            let (touched, mut last) = (touched.get_or_insert_default(), None);
            let pages = planes.written().map(|tile| planes.address(index, tile) / PAGE_BYTES);
            touched.extend(pages.filter(|&page| last.replace(page) != Some(page)));
        }
    }

    /// The bytes that are left while the first `count` planes are in use and `more` bytes are taken.
    pub(super) fn left(&self, planes: &Planes, count: usize, more: u64) -> Result<u64, Error> {
        let Allowance { budget, held } = self.allowance;
        let whole = planes.bytes_each();
        let stale = self.touched[count..].iter().flatten();
        let stale: u64 = stale.map(|pages| whole.min((pages.len() * PAGE_BYTES) as u64)).sum();
        let needed = (held + count as u64 * whole + stale).saturating_add(more);
        Error::unless_within(needed, budget).map(|()| budget - needed)
    }
}
