//! Uneven light, in which the paper of one part of a photograph may be darker than the threshold.
//!
//! The image is cut into blocks. A block shows *paper* if its lightest shade is reached from the
//! best lit blocks by gentle steps, or if something much darker is drawn on it.
//!
//! A shadow that is smaller than a few blocks shows only as *patches* of one shade, as a grey wall does.

use super::raster::{Line, Rgba};
use super::shades::{Counts, Shading, TOLERANCE, otsu};
use crate::base::message::message;
use crate::format::ReadError;
use crate::{Grid, Hint, Point};

/// The most blocks along a side, and the fewest pixels along a block.
const BLOCKS: u64 = 32;
const LEAST_BLOCK: u64 = 8;
/// Paper changes by no more shades than this from block to block.
const GENTLE: u8 = 24;
/// Nothing darker is paper.
const DARKEST_PAPER: u8 = 48;

pub(super) struct Light {
    /// The pixels along a block.
    side: u64,
    columns: usize,
    /// Only the rows with none of these bits are looked at.
    skipped: u64,
    lightest: Vec<u8>,
    darkest: Vec<u8>,
    /// The pixels along a patch, as a power of two, and the patches in a row.
    patch_shift: u32,
    patch_columns: u64,
    /// The darkest and the lightest shade of each.
    patches: Vec<[u8; 2]>,
}

impl Light {
    pub(super) fn new(width: u64, height: u64) -> Self {
        let side = width.max(height).div_ceil(BLOCKS).max(LEAST_BLOCK);
        let columns = width.div_ceil(side) as usize;
        let blocks = columns * height.div_ceil(side) as usize;
        let skipped = (side / LEAST_BLOCK).next_power_of_two() - 1;
        // Two of a patch's rows are looked at, so that the blurred edge of a wall is not flat.
        let patch = (2 * (skipped + 1)).max(4);
        let patch_columns = width.div_ceil(patch);
        Self {
            side,
            columns,
            skipped,
            lightest: vec![0; blocks],
            darkest: vec![u8::MAX; blocks],
            patch_shift: patch.ilog2(),
            patch_columns,
            patches: vec![[u8::MAX, 0]; (patch_columns * height.div_ceil(patch)) as usize],
        }
    }

    pub(super) fn observe(&mut self, line: Line, pixels: &[Rgba], shading: Shading) {
        if line.first.y & self.skipped != 0 {
            return;
        }
        let first_block = (line.first.y / self.side) as usize * self.columns;
        let first_patch = (line.first.y >> self.patch_shift) * self.patch_columns;
        for (index, &pixel) in pixels.iter().enumerate() {
            let (x, shade) = (line.cell(index).x, shading.shade(pixel));
            let block = first_block + (x / self.side) as usize;
            self.lightest[block] = self.lightest[block].max(shade);
            self.darkest[block] = self.darkest[block].min(shade);
            let patch = &mut self.patches[(first_patch + (x >> self.patch_shift)) as usize];
            *patch = [patch[0].min(shade), patch[1].max(shade)];
        }
    }

    /// If some walls of the grid are patches much lighter than the ink, and so may be shadow, the
    /// threshold that would open them.
    pub(super) fn below_shadow(&self, grid: &Grid, threshold: u16) -> Option<u8> {
        const FEWEST_PATCHES: usize = 4;
        let mut inks = self.darkest.clone();
        inks.retain(|&shade| u16::from(shade) < threshold);
        inks.sort_unstable();
        // A caption is in too few blocks to be the ink.
        let least = inks.get(inks.len() / 3)?.saturating_add(2 * TOLERANCE).max(DARKEST_PAPER);
        let is_wall = |patch: u64| {
            let [x, y] = [patch % self.patch_columns, patch / self.patch_columns];
            let middle = |at: u64| (2 * at + 1) << (self.patch_shift - 1);
            let cell = Point::new(middle(x), middle(y));
            grid.contains(cell) && !grid.is_open(cell)
        };
        let mut shades: Vec<u8> = (0..)
            .zip(&self.patches)
            .filter(|&(_, &[dark, light])| dark >= least && light.abs_diff(dark) <= GENTLE)
            .filter_map(|(patch, &[dark, _])| is_wall(patch).then_some(dark))
            .collect();
        shades.sort_unstable();
        (shades.len() >= FEWEST_PATCHES).then(|| shades[shades.len() / 10] - TOLERANCE)
    }

    /// As [`Shading::threshold`], but below all the paper. Fails if some walls are then above it.
    pub(super) fn threshold(
        &self,
        shading: Shading,
        counts: &Counts,
        noisy: bool,
    ) -> Result<u16, ReadError> {
        let usual = shading.threshold(counts, noisy);
        if shading.threshold.is_some() {
            return Ok(usual);
        }
        // A block that lies within a thick wall takes the shade of the paper on both sides.
        let paper = self.spread(&self.spread(&self.lightest, u8::max), u8::min);
        let mut sorted = paper.clone();
        sorted.sort_unstable();
        let well_lit = sorted[sorted.len() * 9 / 10].saturating_sub(TOLERANCE);
        let gentle = self.reached_gently(&paper, well_lit);
        let is_drawn_on = |block: usize| {
            self.darkest[block] < (paper[block] / 2).min(paper[block].saturating_sub(DARKEST_PAPER))
        };
        let shadow: Vec<usize> = (0..paper.len())
            .filter(|&block| (DARKEST_PAPER..well_lit).contains(&paper[block]))
            .filter(|&block| gentle[block] || is_drawn_on(block))
            .collect();
        // An area of exactly one shade is part of the drawing.
        let is_flat = |shade: u8| {
            let alike = usize::from(shade) - 3..usize::from(shade) + 4;
            2 * counts[usize::from(shade)] > counts[alike].iter().sum()
        };
        let mut shades: Vec<u8> = shadow.iter().map(|&block| paper[block]).collect();
        shades.sort_unstable();
        let usual_shade = shades.chunk_by(u8::eq).find(|alike| 2 * alike.len() > shades.len());
        let is_drawing = !noisy && usual_shade.is_some_and(|alike| is_flat(alike[0]));
        if shadow.len() < (paper.len() / 16).max(8) || is_drawing {
            return Ok(usual);
        }

        let ink = self.spread(&self.darkest, u8::min);
        let is_blank = |block: usize| ink[block] >= paper[block] / 4 * 3;
        let darkest_paper =
            |&block: &usize| if is_blank(block) { ink[block] } else { paper[block] };
        let below_paper = shadow.iter().map(darkest_paper).min().unwrap_or(u8::MAX) - TOLERANCE / 2;
        if let Some(split) = otsu(counts).filter(|&split| split <= below_paper - TOLERANCE / 2) {
            return Ok(split.into());
        }
        let inked = (0..paper.len()).filter(|&block| ink[block] < paper[block] / 3 * 2);
        let lightest_wall = inked.map(|block| ink[block]).max().unwrap_or(0);
        // Behind a sharp edge, a shadow looks the same as a grey wall.
        let is_soft = shadow.iter().all(|&block| gentle[block]);
        if is_soft && lightest_wall.saturating_add(TOLERANCE) <= below_paper {
            return Ok(below_paper.midpoint(lightest_wall + TOLERANCE).into());
        }
        Err(ReadError::invalid(message!(
            "the light is too uneven to tell shadow from wall: even it out, or try ",
            Hint::ThresholdOf(shading.mirror(below_paper.into()).try_into().unwrap_or(u8::MAX))
        )))
    }

    /// A block and those round it.
    fn around(&self, block: usize) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.lightest.len() / self.columns);
        let beside = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        beside(block / columns, rows)
            .flat_map(move |y| beside(block % columns, columns).map(move |x| y * columns + x))
    }

    /// For each block, the shade that `choose` prefers of those round it.
    fn spread(&self, shades: &[u8], choose: fn(u8, u8) -> u8) -> Vec<u8> {
        let best = |block| self.around(block).map(|next| shades[next]).fold(shades[block], choose);
        (0..shades.len()).map(best).collect()
    }

    fn reached_gently(&self, paper: &[u8], well_lit: u8) -> Vec<bool> {
        let mut reached: Vec<bool> = paper.iter().map(|&shade| shade >= well_lit).collect();
        let mut pending: Vec<usize> = (0..paper.len()).filter(|&block| reached[block]).collect();
        while let Some(block) = pending.pop() {
            for next in self.around(block) {
                if !reached[next] && paper[next].abs_diff(paper[block]) <= GENTLE {
                    reached[next] = true;
                    pending.push(next);
                }
            }
        }
        reached
    }
}
