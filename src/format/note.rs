//! The ends that an image stores beside its pixels: `start X,Y ... exit X,Y ...`.
//!
//! A PNG has the text in a `tEXt` chunk named [`KEYWORD`]; a PBM or PGM has it in header comments
//! that begin with that word.

use super::ReadError;
use crate::Point;

pub(super) const KEYWORD: &str = "mazerace";

/// The note for these ends. A kind with no cells is left out.
pub(super) fn text(starts: &[Point], exits: &[Point]) -> String {
    let mut words = Vec::new();
    for (role, cells) in [("start", starts), ("exit", exits)] {
        words.extend(cells.first().map(|_| role.to_owned()));
        words.extend(cells.iter().map(Point::to_string));
    }
    words.join(" ")
}

/// The starts and the exits in a note. Text that begins with neither word is no note, and has none.
pub(super) fn parse(text: &str) -> Result<[Vec<Point>; 2], ReadError> {
    let mut ends = [Vec::new(), Vec::new()];
    let mut role = None;
    for word in text.split_whitespace() {
        match (word, role) {
            ("start", _) => role = Some(0),
            ("exit", _) => role = Some(1),
            (_, None) => break,
            (_, Some(role)) => ends[role].push(word.parse::<Point>().map_err(|error| {
                ReadError::invalid(format!("in the image's `{KEYWORD}` note, {error}"))
            })?),
        }
    }
    Ok(ends)
}
