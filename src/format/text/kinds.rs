//! The kinds of text, and the ways in which their cells are set out.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// One character a cell.
    Packed,
    /// A space after each cell, and a space may be a cell too. The cells' columns have this parity.
    Spaced(usize),
    /// Cells between runs of white space.
    Words,
    /// Cells between separators, as in CSV.
    Fields(u8),
    /// Walls drawn as lines.
    Drawing,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Characters,
    /// Zeros and ones.
    Matrix,
    PacMan,
}
