//! The sizes that can be made and the memory that they take, both judged before any work.

use super::lattice::Lattice;
use super::{Family, Generator, kruskal, wilson};
use crate::grid::layout::Layout;
use crate::{Error, Grid};

/// Where the cells go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Grid,
    File,
}

/// Buffers of fixed size, and the rounding of a few allocations to huge pages.
const OVERHEAD: u64 = 8 << 20;

impl Generator {
    /// Fails if this maze cannot be made.
    pub(super) fn check(&self, destination: Destination) -> Result<(), Error> {
        let (family, width, height) = (self.family, self.width, self.height);
        let refusal = |why| format!("cannot generate {width}x{height} cells of {family}: {why}");
        let refuse = |why: String| Err(Error::Invalid(refusal(why)));
        if !(3..=Grid::MAX_SIDE).contains(&width) || !(3..=Grid::MAX_SIDE).contains(&height) {
            return refuse(format!("each side is 3 to {}, outer wall included", Grid::MAX_SIDE));
        }
        let corridor = self.corridor;
        if corridor != 1 && !family.is_on_lattice() {
            return refuse("this family has no corridors to widen".into());
        }
        let widest = width.min(height) - 2;
        if !(1..=widest).contains(&corridor) {
            return refuse(format!("a corridor is 1 to {widest} cells wide here, not {corridor}"));
        }
        if self.unsolvable && self.start().distance(self.planned_exit()) < 2 {
            let why = "an unsolvable maze needs space for a wall between the start and the exit";
            return refuse(format!("{why}; make a side at least {}", 2 * corridor + 3));
        }
        let lattice = self.lattice();
        let needs = memory(family, lattice, [self.width, self.height], destination);
        if needs > self.memory_budget {
            let (needs, limit) = (amount(needs), amount(self.memory_budget));
            let advice = self.advice(lattice, destination);
            return Err(Error::TooLarge(refusal(format!(
                "it needs about {needs} of memory, and {limit} is available; {advice}"
            ))));
        }
        match size_limit(family, lattice) {
            Some(why) => refuse(format!("{why}; {}", self.advice(lattice, destination))),
            // An untouched grid costs nothing, and is refused before a family fills its own memory.
            None if destination == Destination::Grid => Grid::solid(width, height).map(drop),
            None => Ok(()),
        }
    }

    /// Names the families that can make a maze of this size.
    fn advice(&self, lattice: Lattice, destination: Destination) -> String {
        let fits = |family, destination| {
            (self.corridor == 1 || Family::is_on_lattice(family))
                && size_limit(family, lattice).is_none()
                && memory(family, lattice, [self.width, self.height], destination)
                    <= self.memory_budget
        };
        let fitting = Family::ALL.iter().filter(|&&family| fits(family, destination));
        let names: Vec<&str> = fitting.map(|family| family.name()).collect();
        if !names.is_empty() {
            format!("families that fit: {}", names.join(", "))
        } else if fits(Family::Eller, Destination::File) {
            "no grid of this size fits, but eller can be written straight to a file".into()
        } else {
            "no family fits: make the maze narrower".into()
        }
    }
}

fn size_limit(family: Family, lattice: Lattice) -> Option<&'static str> {
    match family {
        Family::Kruskal => kruskal::limit(lattice),
        Family::Wilson => wilson::limit(lattice),
        _ => None,
    }
}

/// The most bytes in use at one time. The longest sides do not overflow it.
fn memory(family: Family, lattice: Lattice, size: [u64; 2], destination: Destination) -> u64 {
    let [width, height] = size;
    let grid =
        Layout::new(width, height).map_or(width * height / 8, |layout| 8 * layout.tiles() as u64);
    // With their fence.
    let nodes = (lattice.columns as u64 + 1) * (lattice.rows as u64 + 2);
    let doors = nodes / 4;
    // What lasts until the last row is drawn, and what is freed before the first.
    let (kept, freed) = match family {
        Family::Backtracker | Family::Braided | Family::Wilson => (doors, nodes),
        Family::Prim => (doors, nodes + 512 * width.min(height)),
        Family::Kruskal => (doors, 12 * nodes),
        Family::Division => (doors, 0),
        Family::Eller | Family::Rooms => (4 * width, 0),
        Family::Scattered => (grid, grid + 2 * (width + height) + 64 * width.min(height)),
        Family::Open => (0, 0),
    };
    let new_grid = destination == Destination::Grid && family != Family::Scattered;
    let row_buffers = 3 * width;
    OVERHEAD + row_buffers + kept + freed.max(if new_grid { grid } else { 0 })
}

fn amount(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB")];
    let (shift, unit) =
        units.into_iter().find(|(shift, _)| bytes >> shift > 0).unwrap_or((10, "KiB"));
    format!("{:.1} {unit}", bytes as f64 / (1u64 << shift) as f64)
}
