//! Parents for searches that claim whole pieces of tiles, and the path back through them.
//!
//! A piece is entered once, so its parent is the *door* it was entered by: a cell on the tile's
//! rim. The side of the rim tells which tile the search came from, except at a corner, where one
//! more bit in the tile's interior says "from above or below". That makes one word a tile.

use super::halves::Half;
use crate::Direction;
use crate::engine::{Ends, Problem};
use crate::grid::flood::{Lanes, Terrain};
use crate::grid::layout::Patch;
use crate::grid::tile::{self, CORNERS, EAST_EDGE, NORTH_EDGE, RIM, SOUTH_EDGE, WEST_EDGE};
use crate::path::moves::Moves;
use crate::simd::{Isa, Kernel, Vector};
use crate::sync::Bitmap;

#[inline(always)]
fn corner_flags<L: Lanes>(cells: L) -> L {
    (cells & L::splat(CORNERS & NORTH_EDGE)).shl::<10>()
        | (cells & L::splat(CORNERS & SOUTH_EDGE)).shr::<10>()
}

/// The bits that record `cells` as entered. `vertically` is all ones for a move north or south.
#[inline(always)]
pub(crate) fn record<L: Lanes>(cells: L, vertically: L) -> L {
    cells | (corner_flags(cells) & vertically)
}

/// The move that leaves a tile from a bit of its rim, and the bit that it lands on.
#[inline(always)]
fn leave(bit: u32, vertical: bool) -> (Direction, u32) {
    let (far_edge, mirror) =
        std::hint::select_unpredictable(vertical, (bit >> 5, 56), (bit & 1, 7));
    (Direction::from_code(u64::from(vertical) + 2 * u64::from(far_edge ^ 1)), bit ^ mirror)
}

/// The moves from one claimed cell back to the root that its piece descends from, and that root.
pub(crate) fn walk_back(
    problem: &Problem,
    isa: Isa,
    doors: Bitmap,
    roots: &Ends,
    from: Patch,
) -> Half {
    isa.run(WalkBack { problem, doors, roots, from })
}

struct WalkBack<'a> {
    problem: &'a Problem<'a>,
    doors: Bitmap<'a>,
    roots: &'a Ends,
    from: Patch,
}

impl Kernel for WalkBack<'_> {
    type Output = Half;

    #[inline(always)]
    fn run<V: Vector>(self) -> Half {
        let Self { problem, doors, roots, from: mut here } = self;
        let (layout, open) = (problem.grid.layout(), problem.grid.tiles());
        let (mut moves, mut layers) = (Moves::default(), [0; 64]);
        let mut back = Direction::East;
        loop {
            for _ in 0..1024 {
                let terrain = Terrain::new(open[here.tile]);
                let own_roots = match roots.in_tile(here.tile) {
                    0 => 0,
                    cells => cells & terrain.flood(here.cells),
                };
                if own_roots != 0 {
                    let cells = cross(terrain, here.cells, own_roots, &mut layers, &mut moves);
                    return Ok((moves, Patch { cells, ..here }));
                }
                let recorded = doors.get(here.tile);
                let line =
                    tile::straight_corridor(here.cells, back as u8 % 2 == 1, open[here.tile]);
                let far_end = tile::spill(here.cells, back.opposite());
                let door = if line.is_some() && recorded & far_end != 0 {
                    moves.push_codes(0x1555 * back as u64, 7);
                    far_end
                } else {
                    cross(terrain, here.cells, recorded & RIM, &mut layers, &mut moves)
                };
                let vertical =
                    (door & !(WEST_EDGE | EAST_EDGE)) | (recorded & corner_flags(door)) != 0;
                let bit;
                (back, bit) = leave(door.trailing_zeros(), vertical);
                moves.push(back);
                here = Patch { tile: layout.around(here.tile)[back as usize], cells: 1 << bit };
            }
            problem.limits.check()?;
        }
    }
}

/// Appends a shortest way inside one tile from a cell to the nearest target, and returns that.
#[inline(always)]
fn cross(
    terrain: Terrain<u64>,
    from: u64,
    targets: u64,
    layers: &mut [u64; 64],
    moves: &mut Moves,
) -> u64 {
    let (mut reached, mut steps) = (from, 0);
    while reached & targets == 0 {
        layers[steps] = reached;
        reached = terrain.grow(reached);
        steps += 1;
    }
    let target = tile::first(reached & targets);
    let (mut cell, mut codes) = (target, 0u128);
    for &layer in layers[..steps].iter().rev() {
        let before = tile::first(tile::around(cell) & layer);
        codes = codes << 2 | u128::from(tile::move_code(before, cell));
        cell = before;
    }
    moves.push_codes(codes as u64, steps.min(32) as u64);
    if steps > 32 {
        moves.push_codes((codes >> 64) as u64, steps as u64 - 32);
    }
    target
}
