//! Flooding tiles in registers: one tile in a word, or eight in a vector.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Direction::{East, North, South, West};
use super::layout::{Layout, Patch};
use super::tile::{self, EAST_EDGE, WEST_EDGE};

/// One word, or several that are treated alike.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn splat(word: u64) -> Self;
    fn shl<const BITS: u32>(self) -> Self;
    fn shr<const BITS: u32>(self) -> Self;
    /// Whether any bit of any word is set.
    fn any(self) -> bool;

    /// The bits of `set` where `self` has a one, and of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (self & set) | (!self & clear)
    }
}

impl Lanes for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn shl<const BITS: u32>(self) -> Self {
        self << BITS
    }

    #[inline(always)]
    fn shr<const BITS: u32>(self) -> Self {
        self >> BITS
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}

/// The open cells of tiles, with the masks that keep a shifted row from wrapping round.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<L> {
    open: L,
    from_west: L,
    from_east: L,
}

impl<L: Lanes> Terrain<L> {
    #[inline(always)]
    pub(crate) fn new(open: L) -> Self {
        let (from_west, from_east) = (open & L::splat(!WEST_EDGE), open & L::splat(!EAST_EDGE));
        Self { open, from_west, from_east }
    }

    /// `reached` and the open cells one step from it.
    #[inline(always)]
    pub(crate) fn grow(self, reached: L) -> L {
        reached | self.beside(reached)
    }

    /// The open cells one step from `cells`.
    #[inline(always)]
    pub(crate) fn beside(self, cells: L) -> L {
        let sideways = (cells.shl::<1>() & self.from_west) | (cells.shr::<1>() & self.from_east);
        sideways | ((cells.shl::<8>() | cells.shr::<8>()) & self.open)
    }

    /// All that `seeds` reach without leaving their tile. From one cell, that is its *piece*.
    #[inline(always)]
    pub(crate) fn flood(self, seeds: L) -> L {
        let mut reached = seeds;
        loop {
            let before = self.grow(self.grow(self.grow(reached)));
            reached = self.grow(before);
            if !(reached ^ before).any() {
                return reached;
            }
        }
    }
}

/// Some cells of a tile, and those above and below them.
#[inline(always)]
fn heightened(cells: u64) -> u64 {
    cells | tile::shift(cells, North) | tile::shift(cells, South)
}

/// Some cells of a tile, and those to their left and right.
#[inline(always)]
fn widened(cells: u64) -> u64 {
    cells | tile::shift(cells, East) | tile::shift(cells, West)
}

/// All that `seeds` reach inside a tile, by steps that may also squeeze between two walls.
#[inline(always)]
pub(crate) fn flood_squeezing(open: u64, seeds: u64) -> u64 {
    let mut reached = seeds;
    loop {
        let grown = heightened(widened(reached)) & open;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

/// The cells of the eight tiles round a patch that are a straight or a diagonal step from it. Its
/// tile must have an open cell.
#[inline(always)]
pub(crate) fn spills_squeezing(layout: Layout, from: Patch) -> [Patch; 8] {
    let spill = |from: Patch, way| Patch {
        tile: layout.next(from.tile, way),
        cells: tile::spill(from.cells, way),
    };
    let (east, west) = (spill(from, East), spill(from, West));
    let wide = Patch { cells: widened(from.cells), ..from };
    [
        spill(wide, North),
        spill(wide, South),
        Patch { cells: heightened(east.cells), ..east },
        Patch { cells: heightened(west.cells), ..west },
        spill(east, North),
        spill(east, South),
        spill(west, North),
        spill(west, South),
    ]
}
