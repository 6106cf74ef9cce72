//! Pictures as text, plain or coloured for a terminal.

use std::io::{self, BufWriter, Write};

use super::{Ink, Picture};

impl Picture<'_> {
    /// Writes a character a cell: `#` for a wall, `.` for the path, `S` and `E` for its ends, and
    /// a space for any other open cell.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for y in 0..self.grid.height() {
            self.row(y).try_for_each(|ink| out.write_all(&[letter(ink)]))?;
            out.write_all(b"\n")?;
        }
        out.flush()
    }

    /// Writes the picture in a terminal's 256 colours, two columns a cell so that cells are square.
    /// The caller decides whether `out` is a terminal that wants colour.
    pub fn write_ansi(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        for y in 0..self.grid.height() {
            let mut pen = None;
            for ink in self.row(y) {
                if pen.replace(ink) != Some(ink) {
                    write!(out, "\x1b[38;5;16;48;5;{}m", colour(ink))?;
                }
                let is_end = matches!(ink, Ink::Start | Ink::Exit);
                out.write_all(&[if is_end { letter(ink) } else { b' ' }, b' '])?;
            }
            out.write_all(b"\x1b[0m\n")?;
        }
        out.flush()
    }
}

fn letter(ink: Ink) -> u8 {
    match ink {
        Ink::Wall => b'#',
        Ink::Open => b' ',
        Ink::Path => b'.',
        Ink::Start => b'S',
        Ink::Exit => b'E',
    }
}

/// Blue and orange stay apart in the common kinds of colour blindness. All four colours differ in
/// lightness too, and the ends are told apart by their letters.
fn colour(ink: Ink) -> u8 {
    match ink {
        Ink::Wall => 235,
        Ink::Open => 255,
        Ink::Path => 32,
        Ink::Start | Ink::Exit => 214,
    }
}
