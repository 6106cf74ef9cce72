//! The image under a picture, decoded as the picture's rows need it and averaged over blocks.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::iter::Peekable;
use std::path::Path;

use super::Picture;
use super::ink::{self, Rgb};
use super::view::View;
use crate::format::image::{self, Line, Rgba};

/// An interlaced image has no row whole until its last pass, so all its blocks are held.
const MOST_INTERLACED: u64 = 1 << 24;

pub(super) struct Backdrop<'a> {
    image: image::Raster<'a>,
    lines: Peekable<Box<dyn Iterator<Item = Line>>>,
    view: &'a View,
    pixels: Vec<Rgba>,
    /// The sums of red, green and blue for one row of blocks, or for all if it is interlaced.
    sums: Vec<[f32; 3]>,
}

fn failure(why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot draw over the image: {why}"))
}

impl<'a> Backdrop<'a> {
    pub(super) fn open(path: &Path) -> io::Result<BufReader<File>> {
        let file =
            File::open(path).map_err(|error| failure(format!("{}: {error}", path.display())));
        file.map(BufReader::new)
    }

    pub(super) fn new(
        file: &'a mut BufReader<File>,
        picture: &Picture,
        view: &'a View,
    ) -> io::Result<Self> {
        let format =
            image::recognise(file.fill_buf()?).ok_or_else(|| failure("it is not an image"))?;
        let image = image::Raster::decode(format, file).map_err(failure)?;
        let image::Raster { width, height, interlaced, .. } = image;
        let (columns, rows) = picture.cells.size();
        if (width, height) != (columns, rows) {
            let cells = format!("{columns}x{rows}");
            return Err(failure(format!("it has {width}x{height} pixels, for {cells} cells")));
        }
        let blocks = view.width * if interlaced { view.height } else { 1 };
        if interlaced && blocks > MOST_INTERLACED.min(picture.budget / size_of::<[f32; 3]>() as u64)
        {
            return Err(failure(
                "it is interlaced, and too large to hold: crop it or draw it plain",
            ));
        }
        let lines: Box<dyn Iterator<Item = Line>> =
            Box::new(image::lines(width, height, interlaced));
        let sums = vec![[0.0; 3]; blocks as usize];
        Ok(Self { image, lines: lines.peekable(), view, pixels: Vec::new(), sums })
    }

    /// Replaces `blocks` with the colours of a row. Rows are asked for from the top.
    pub(super) fn row(&mut self, y: u64, blocks: &mut Vec<Rgb>) -> io::Result<()> {
        let (view, interlaced) = (self.view, self.image.interlaced);
        let first_of = |y: u64| if interlaced { (y * view.width) as usize } else { 0 };
        let below = view.area.corner.y + view.rows(y).end;
        while let Some(line) = self.lines.next_if(|line| interlaced || line.first.y < below) {
            let pixels = self.image.row(line, &mut self.pixels).map_err(failure)?;
            for (i, &[red, green, blue, alpha]) in pixels.iter().enumerate() {
                let Some(block) = view.block_of(line.cell(i)) else { continue };
                let seen = match alpha {
                    255 => [red, green, blue],
                    _ => ink::mix([255; 3], [red, green, blue], f32::from(alpha) / 255.0),
                };
                // Squares are summed, to mix light as the inks of an overview do.
                let sum = &mut self.sums[first_of(block.y) + block.x as usize];
                *sum = std::array::from_fn(|i| sum[i] + f32::from(seen[i]).powi(2));
            }
        }
        blocks.clear();
        blocks.extend((0..view.width).zip(&mut self.sums[first_of(y)..]).map(|(x, sum)| {
            let cells = view.cells(x, y) as f32;
            std::mem::take(sum).map(|sum| ((sum / cells).sqrt() + 0.5) as u8)
        }));
        Ok(())
    }
}
