//! Reading maze files through the library.
#![cfg(feature = "formats")]

mod cancelling;
mod cost_text;
mod costs;
mod dialects;
mod ends;
mod images;
mod messages;
mod npy;
mod outer_wall;
mod pbm;
mod pictures;
mod png;
mod ros;
mod sheets;
mod text;
mod tiff;
mod write;

use mazerace::format::{Maze, ReadError, ReadOptions};
use mazerace::{Grid, Point};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// Sizes round the edges of a byte, a tile and a word.
const SIZES: [(u64, u64); 9] =
    [(1, 1), (2, 3), (7, 9), (8, 8), (9, 7), (63, 4), (64, 17), (65, 16), (131, 11)];

fn read(bytes: impl AsRef<[u8]>) -> Result<Maze, ReadError> {
    ReadOptions::new().read(bytes.as_ref())
}

/// Reads the bytes from a file, which takes another route than a stream.
fn open(bytes: impl AsRef<[u8]>) -> Result<Maze, ReadError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Maze::open(&file)
}

fn noise(width: u64, height: u64) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(width << 32 | height);
    Grid::from_open_fn(width, height, |_| random.next_u64() % 2 == 0).unwrap()
}

/// The grid as lines of `#` and `.`.
fn drawn(grid: &Grid) -> String {
    let cell = |x, y| if grid.is_open(Point::new(x, y)) { '.' } else { '#' };
    let row = |y| (0..grid.width()).map(|x| cell(x, y)).chain(['\n']).collect::<String>();
    (0..grid.height()).map(row).collect()
}

/// Packs samples of `depth` bits into bytes, high bits first, and pads with ones.
fn packed(samples: impl IntoIterator<Item = u16>, depth: u8) -> Vec<u8> {
    let bits = |sample: u16| (0..depth).rev().map(move |bit| (sample >> bit & 1) as u8);
    let bits: Vec<u8> = samples.into_iter().flat_map(bits).collect();
    let byte = |bits: &[u8]| (0..8).fold(0, |byte, i| byte << 1 | bits.get(i).unwrap_or(&1));
    bits.chunks(8).map(byte).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, ReadError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_refused(read("II*\0"), "a TIFF image");
    assert_refused(read("RIFF\0\0\0\0WEBPVP8L"), "a WebP image");
    assert_refused(read("<?xml?>\n<svg>"), "an SVG image");
    assert_refused(read("%PDF-1.4"), "a PDF");
    assert_refused(read(b"\x1f\x8b\x08"), "compressed");
    assert_refused(ReadOptions::new().read(std::io::repeat(0)), "nor text in UTF-8");
}
