//! Pictures as PNG: a palette of inks, or full colour over a backdrop.

use std::io::{self, Write};

use png::{BitDepth, ColorType};

use super::backdrop::Backdrop;
use super::ink::{self, Ink, Rgb};
use super::rings::Ring;
use super::view::View;
use super::{Drawn, Fill, LONGEST_SIDE, Picture};
use crate::format::PngHeader;

/// The most pixels on a side. It bounds the memory of a row.
const MOST_SIDE: u64 = 1 << 25;

impl Picture<'_> {
    /// Writes a PNG, by default of at most 2500 pixels a side. A `Vec<u8>` takes it as bytes.
    pub fn write_png(&self, mut out: impl Write) -> io::Result<Drawn> {
        let view = View { has_backdrop: self.backdrop.is_some(), ..self.view(LONGEST_SIDE) };
        let drawn @ Drawn { width, height, .. } = view.drawn();
        if width.max(height) > MOST_SIDE {
            let message = format!(
                "a picture of {width}x{height} pixels is too large: a side may have {MOST_SIDE} \
                 at most, so crop it or lower its scale"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let colours: [Rgb; 256] = std::array::from_fn(|ink| ink::colour(ink as Ink));
        let mut header = PngHeader::new(width, height, ColorType::Rgb, BitDepth::Eight);
        if let Some(image) = &self.backdrop {
            let mut file = Backdrop::open(image)?;
            let mut backdrop = Backdrop::new(&mut file, self, &view)?;
            header.encode(&mut out, |out| self.over(&mut backdrop, &view, &colours, out))?;
        } else {
            // Compression takes most of the time, and half the bytes halve that.
            let is_packed = view.shift == 0
                && self.fill != Fill::Distances
                && self.cells.terrain().is_none()
                && self.labels.is_none();
            header.colour = ColorType::Indexed;
            header.depth = if is_packed { BitDepth::Four } else { BitDepth::Eight };
            header.palette = Some(colours[..1 << header.depth as u8].concat());
            header.encode(&mut out, |out| self.indexed(&view, is_packed, out))?;
        }
        out.flush().map(|()| drawn)
    }

    fn indexed(&self, view: &View, is_packed: bool, out: &mut dyn Write) -> io::Result<()> {
        let (mut pixels, mut packed) = (Pixels::new(self, view), Vec::new());
        self.rows(view, |y, inks| {
            pixels.lines(
                y,
                inks,
                |ink| ink,
                |line| {
                    if !is_packed {
                        return out.write_all(line);
                    }
                    let (pairs, odd) = line.as_chunks();
                    packed.clear();
                    packed.extend(pairs.iter().map(|&pair| {
                        let pair = u16::from_le_bytes(pair);
                        (pair << 4 | pair >> 8) as u8
                    }));
                    packed.extend(odd.iter().map(|left| left << 4));
                    out.write_all(&packed)
                },
            )
        })
    }

    fn over(
        &self,
        backdrop: &mut Backdrop,
        view: &View,
        colours: &[Rgb; 256],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut pixels, mut blocks) = (Pixels::new(self, view), Vec::new());
        let colour = |ink| colours[usize::from(ink)];
        self.rows(view, |y, inks| {
            backdrop.row(y, &mut blocks)?;
            for (block, &ink) in blocks.iter_mut().zip(inks) {
                *block = match ink {
                    ink::PATH | ink::LINE | ink::START | ink::EXIT => colour(ink),
                    ink::REACHED | ink::HALO_WALL | ink::HALO_OPEN | ink::MIXED_REACHED.. => {
                        ink::mix(*block, colour(ink), 0.8)
                    }
                    _ => *block,
                };
            }
            pixels.lines(y, &blocks, colour, |line| out.write_all(line.as_flattened()))
        })
    }
}

/// Scales rows of blocks up to lines of pixels, and draws the rings on them.
struct Pixels<T> {
    scale: u64,
    rings: Vec<Ring>,
    line: Vec<T>,
}

impl<T: Copy + PartialEq> Pixels<T> {
    fn new(picture: &Picture, view: &View) -> Self {
        Self { scale: view.scale, rings: picture.rings(view), line: Vec::new() }
    }

    fn lines(
        &mut self,
        row: u64,
        blocks: &[T],
        pixel: impl Fn(Ink) -> T,
        mut sink: impl FnMut(&[T]) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.scale == 1 && self.rings.is_empty() {
            return sink(blocks);
        }
        let marks = [ink::PATH, ink::LINE, ink::START, ink::EXIT].map(&pixel);
        for y in row * self.scale..(row + 1) * self.scale {
            self.line.clear();
            self.line
                .extend(blocks.iter().flat_map(|&b| std::iter::repeat_n(b, self.scale as usize)));
            for ring in &self.rings {
                let (down, reach) = (y as f64 + 0.5 - ring.y, 2.0 * ring.radius);
                if down.abs() > reach {
                    continue;
                }
                for x in (ring.x - reach) as usize..self.line.len().min((ring.x + reach) as usize) {
                    let off = ((x as f64 + 0.5 - ring.x).hypot(down) - ring.radius).abs();
                    let stroke = ring.strokes().into_iter().rfind(|(_, width)| off < width / 2.0);
                    // A ring passes under the path.
                    if let Some((ink, _)) = stroke
                        && !marks.contains(&blocks[x / self.scale as usize])
                    {
                        self.line[x] = pixel(ink);
                    }
                }
            }
            sink(&self.line)?;
        }
        Ok(())
    }
}
