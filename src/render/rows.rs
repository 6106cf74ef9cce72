//! The ink of every block, a row at a time. All the media draw from this.

use std::io;

use super::ink::{self, Ink};
use super::lines::{Cells, Lines};
use super::rings::thinned;
use super::shades::{CostShades, Shades};
use super::terrain::Terrain;
use super::view::View;
use super::{Fill, Picture};
use crate::Point;

impl Picture<'_> {
    /// Gives `sink` each row of blocks from the top, with its number.
    pub(super) fn rows(
        &self,
        view: &View,
        mut sink: impl FnMut(u64, &[Ink]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.reporter.report(0, view.area.height);
        let room = self.room(view)?;
        let [mut trail, mut halo] = self.trail(view, room.trail)?;
        let proceed = || self.reporter.proceed();
        let (mut flooded, mut shades, mut costs) = (None, None, None);
        let ground = || self.within.map_or_else(|| self.cells.whole(), Ok);
        match self.fill {
            Fill::None => {}
            Fill::Region => {
                flooded = Some(self.reached(ground()?).map_err(io::Error::other)?);
            }
            Fill::Distances if self.needs_field(ground()?) => {
                costs = CostShades::new(self, ground()?).map_err(io::Error::other)?;
            }
            Fill::Distances => {
                shades = Some(Shades::new(self, ground()?, view, room.shades));
            }
        }
        let terrain = self.cells.terrain().map(Terrain::new);
        let mut open = Lines::new(self.cells, view.area);
        let mut reached = flooded.as_ref().map(|grid| Lines::new(Cells::InMemory(grid), view.area));
        let mut ends = self.end_blocks(view).into_iter().peekable();

        let width = view.width as usize;
        let mut inks = vec![0; width.next_multiple_of(64)];
        for y in 0..view.height {
            proceed().map_err(io::Error::other)?;
            if let Some(terrain) = &terrain {
                terrain.shade(view, y, reached.as_mut(), &mut inks[..width])?;
            } else if view.shift == 0 {
                inks.fill(ink::WALL);
                for lines in std::iter::once(&mut open).chain(&mut reached) {
                    lines.row(y)?.add(&mut inks);
                }
            } else {
                shade_blocks(view, y, &mut open, reached.as_mut(), &mut inks[..width])?;
            }
            if let Some(shades) = &mut shades {
                for (ink, &shade) in inks.iter_mut().zip(shades.row(y).map_err(io::Error::other)?) {
                    *ink = shade.max(*ink);
                }
            }
            if let Some(costs) = &costs {
                costs.paint(view, y, &mut inks[..width]);
            }
            self.paint_labels(view, y, &mut inks[..width]);
            if let Some(halo) = &mut halo {
                let row = halo.row(y)?;
                for (_, ink) in (0..).zip(&mut inks).filter(|&(x, _)| row.at(x) & 1 == 1) {
                    *ink = if *ink == ink::WALL { ink::HALO_WALL } else { ink::HALO_OPEN };
                }
            }
            if let Some(trail) = &mut trail {
                // A faulty path must not hide the wall that it goes through.
                let free = (view.shift == 0).then(|| open.row(y)).transpose()?;
                trail.row(y)?.paint(free, &mut inks, ink::PATH);
            }
            while let Some((block, ink)) = ends.next_if(|(block, _)| block.y == y) {
                inks[block.x as usize] = ink;
            }
            sink(y, &inks[..width])?;
            if y % 64 == 63 || y + 1 == view.height {
                match &shades {
                    Some(shades) => shades.report(view.rows(y).end, 0),
                    None => self.reporter.report(view.rows(y).end, view.area.height),
                }
            }
        }
        Ok(())
    }

    /// The blocks of the lines and the ends from the top down, a start after an exit so that it is seen.
    fn end_blocks(&self, view: &View) -> Vec<(Point, Ink)> {
        let mut ends: Vec<_> =
            self.line_blocks(view).into_iter().map(|it| (it, ink::LINE)).collect();
        for (cells, ink) in self.kinds_of_end() {
            // An image's own patch of colour keeps its look.
            let cells = if view.has_backdrop { thinned(&cells) } else { &cells };
            ends.extend(cells.iter().filter_map(|&cell| Some((view.block_of(cell)?, ink))));
        }
        ends.sort_by_key(|(block, _)| block.y);
        ends
    }
}

/// Inks a row of an overview by each block's share of open cells.
fn shade_blocks(
    view: &View,
    y: u64,
    open: &mut Lines,
    reached: Option<&mut Lines>,
    inks: &mut [Ink],
) -> io::Result<()> {
    let open = open.counts(view, y)?;
    let reached = reached.map(|lines| lines.counts(view, y)).transpose()?;
    for (x, ink) in inks.iter_mut().enumerate() {
        let is_reached = reached.as_ref().is_some_and(|counts| counts[x] > 0);
        let (cells, shares) = (view.cells(x as u64, y), u64::from(ink::SHARES));
        // Rounded up, so that only solid wall is black.
        let share = (open[x] * shares).div_ceil(cells) as u8;
        *ink = share + if is_reached { ink::MIXED_REACHED } else { ink::MIXED };
    }
    Ok(())
}
