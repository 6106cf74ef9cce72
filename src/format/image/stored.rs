//! The ends that an image stores in its [notes](note).

use crate::format::cells::Cells;
use crate::format::{Decoded, Marked, note};

/// Takes the ends in the image's note, where it has any, in place of its colours'.
pub(super) fn noted<G: Cells>(mut decoded: Decoded<G>, notes: &[String]) -> Decoded<G> {
    let stored = note_ends(notes, (decoded.grid.width(), decoded.grid.height()));
    for (stored, ends) in stored.into_iter().zip([&mut decoded.starts, &mut decoded.exits]) {
        if !stored.as_ref().is_ok_and(Vec::is_empty) {
            *ends = stored;
            decoded.painted = false;
        }
    }
    decoded
}

/// The starts and the exits in the notes of an image of this size.
pub(super) fn note_ends(notes: &[String], size: (u64, u64)) -> [Marked; 2] {
    let notes: Result<Vec<_>, _> = notes.iter().map(|text| note::parse(text)).collect();
    [(0, "stored start"), (1, "stored exit")].map(|(index, role)| {
        let cells = notes.as_ref().map_err(Clone::clone)?.iter().flat_map(|note| &note[index]);
        cells.map(|&cell| Ok(cell.require(role, size).map(|()| cell)?)).collect()
    })
}
