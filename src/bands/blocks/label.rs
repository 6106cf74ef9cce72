//! A distance from the starts, with the door by which its path came into the block.

use crate::bands::Packed;
use crate::search::skeleton::block::Frame;
use crate::{Direction, Point};

/// A cell on one of a block's lines, or else any start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Door(pub(super) u16);

impl Door {
    pub(super) const START: Self = Self(u16::MAX);

    /// `at` counts along the line from the first cell that is read, which is the same for the blocks
    /// on both sides of it.
    #[inline]
    pub(super) fn new(side: Direction, at: u16) -> Self {
        Self(at << 2 | side as u16)
    }

    #[inline]
    pub(super) fn side(self) -> Direction {
        Direction::from_code(self.0.into())
    }

    #[inline]
    pub(super) fn at(self) -> u16 {
        self.0 >> 2
    }

    /// The same cell, as a door of the block beyond it.
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self::new(self.side().opposite(), self.at())
    }

    #[inline]
    pub(super) fn cell(self, frame: &Frame) -> Point {
        let along = |first: &u64| first + u64::from(self.at());
        let (x, y) = (along(frame.columns.read.start()), along(frame.rows.read.start()));
        match self.side() {
            Direction::East => Point::new(*frame.columns.own.end(), y),
            Direction::South => Point::new(x, *frame.rows.own.end()),
            Direction::West => Point::new(*frame.columns.own.start(), y),
            Direction::North => Point::new(x, *frame.rows.own.start()),
        }
    }
}

/// Labels sort by their distance. An offer is the label that its door would get.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Label(pub(super) u64);

impl Label {
    pub(super) const UNREACHED: Self = Self(u64::MAX);
    pub(super) const START: Self = Self::new(0, Door::START);

    #[inline]
    pub(super) const fn new(distance: u64, door: Door) -> Self {
        Self(distance << 16 | door.0 as u64)
    }

    #[inline]
    pub(super) fn distance(self) -> u64 {
        self.0 >> 16
    }

    #[inline]
    pub(super) fn door(self) -> Door {
        Door(self.0 as u16)
    }

    #[inline]
    pub(super) fn plus(self, steps: u64) -> Self {
        Self(self.0 + (steps << 16))
    }
}

/// What a block has learnt from some offers.
#[derive(Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct News {
    /// The block's own doors that have come nearer.
    pub(super) offers: Vec<Label>,
    /// The nearest exit that it has reached, if that may have come nearer.
    pub(super) exit: Option<(Label, Packed)>,
    /// The labels that it set, and how many of those replaced another.
    pub(super) labelled: u64,
    pub(super) corrected: u64,
}

/// A stretch of the path within one block.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub(super) from: Door,
    pub(super) to: Packed,
    pub(super) steps: u32,
}
