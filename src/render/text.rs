//! Pictures as text, plain or coloured for a terminal.

use std::io::{self, BufWriter, Write};

use super::ink::{self, Ink};
use super::terrain::DEAREST;
use super::view::{Size, View};
use super::{Drawn, Picture};

const SIDE: u64 = 1200;

/// A letter for each lightness of terrain, from the dearest.
const TERRAIN: &[u8; (ink::SHARES - DEAREST + 1) as usize] = b"%%++===:::,,  ";

impl Picture<'_> {
    /// Writes a character a cell, by default at most 1200 a side: `#` for a wall, `.` for the path,
    /// `S` and `E` for the ends, `~` for the region, `0` to `9` for distances, and a space for any
    /// other open cell. An overview has `@` for the path, and `:` for a block that is part wall.
    /// So has a cost map, whose cells run from a space through `,`, `:`, `=` and `+` to `%`.
    pub fn write_text(&self, out: impl Write) -> io::Result<Drawn> {
        let (mut out, view) = (BufWriter::new(out), self.text_view(SIDE));
        let is_terrain = self.cells.terrain().is_some();
        let letters: [u8; 256] = std::array::from_fn(|ink| letter(ink as Ink, &view, is_terrain));
        let mut line = Vec::new();
        self.rows(&view, |_, inks| {
            line.clear();
            line.extend(inks.iter().map(|&ink| letters[usize::from(ink)]).chain([b'\n']));
            out.write_all(&line)
        })?;
        out.flush().map(|()| view.drawn())
    }

    /// Writes the picture in a terminal's 256 colours, with square cells: two columns each, or
    /// half a character where that would not [`fit`](Self::fit). The caller decides whether `out`
    /// is a terminal that wants colour.
    pub fn write_ansi(&self, out: impl Write) -> io::Result<Drawn> {
        let (mut out, view) = (BufWriter::new(out), self.text_view(SIDE));
        let codes: [u8; 256] = std::array::from_fn(|ink| code(ink as Ink));
        let code = |ink: Ink| codes[usize::from(ink)];
        let is_narrow = matches!(self.size, Size::Within(columns, _) if columns < 2 * view.width);
        let mut upper = Vec::new();
        self.rows(&view, |y, inks| {
            if !is_narrow {
                let cells = inks.iter().map(|&ink| match ink {
                    ink::START => (code(ink::OPEN), Some(code(ink)), "S "),
                    ink::EXIT => (code(ink::WALL), Some(code(ink)), "E "),
                    _ => (code(ink::WALL), Some(code(ink)), "  "),
                });
                write_line(cells, &mut out)
            } else if y % 2 == 1 {
                let pairs = upper.iter().zip(inks);
                write_line(pairs.map(|(&up, &down)| (code(up), Some(code(down)), "▀")), &mut out)
            } else if y + 1 == view.height {
                write_line(inks.iter().map(|&up| (code(up), None, "▀")), &mut out)
            } else {
                inks.clone_into(&mut upper);
                Ok(())
            }
        })?;
        out.flush().map(|()| view.drawn())
    }
}

/// Writes pieces of text, each with its colour and its background's, if it has one.
fn write_line(
    pieces: impl Iterator<Item = (u8, Option<u8>, &'static str)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut pen = None;
    for (front, back, text) in pieces {
        if pen.replace((front, back)) != Some((front, back)) {
            match back {
                Some(back) => write!(out, "\x1b[38;5;{front};48;5;{back}m")?,
                None => write!(out, "\x1b[38;5;{front}m")?,
            }
        }
        out.write_all(text.as_bytes())?;
    }
    out.write_all(b"\x1b[0m\n")
}

fn letter(ink: Ink, view: &View, is_terrain: bool) -> u8 {
    match ink {
        ink::OPEN => b' ',
        ink::PATH if view.shift > 0 || is_terrain => b'@',
        ink::PATH => b'.',
        ink::START => b'S',
        ink::EXIT => b'E',
        ink::LINE => b'*',
        ink::LABEL..ink::NEAR => b'a' + (ink - ink::LABEL),
        ink::NEAR.. => b'0' + (u64::from(ink - ink::NEAR) * 10 / ink::DISTANCES) as u8,
        ink::REACHED | ink::MIXED_REACHED.. => b'~',
        ink::MIXED.. if is_terrain => match (ink - ink::MIXED).checked_sub(DEAREST) {
            Some(lightness) => TERRAIN[usize::from(lightness)],
            None => b'#',
        },
        ink::MIXED.. => match ink - ink::MIXED {
            0..=3 => b'#',
            ink::SHARES => b' ',
            _ => b':',
        },
        _ => b'#',
    }
}

/// The nearest colour in the terminal's ramp of greys, or in its cube of six levels a channel.
fn code(ink: Ink) -> u8 {
    match ink::colour(ink) {
        [red, green, blue] if red == green && red == blue => {
            232 + (red.saturating_sub(3) / 10).min(23)
        }
        rgb => {
            let level = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
            16 + rgb.into_iter().fold(0, |code, value| 6 * code + level(value))
        }
    }
}
