use mazerace::format::{Format, ReadErrorKind, ReadOptions};
use mazerace::{Grid, Point};

use crate::{SIZES, assert_refused, noise, open, packed, read};

fn encoded(header: &str, grid: &Grid) -> Vec<u8> {
    let wall = |x, y| u16::from(!grid.is_open(Point::new(x, y)));
    let rows = (0..grid.height()).flat_map(|y| packed((0..grid.width()).map(|x| wall(x, y)), 1));
    header.bytes().chain(rows).collect()
}

#[test]
fn every_cell_comes_back() {
    for (width, height) in SIZES {
        let grid = noise(width, height);
        let bytes = encoded(&format!("P4\n{width} {height}\n"), &grid);
        assert_eq!(read(&bytes).unwrap().grid(), &grid);
        let maze = open(&bytes).unwrap();
        assert_eq!((maze.grid(), maze.format()), (&grid, Format::Pbm));
    }
}

#[test]
fn the_header_may_be_spelt_in_many_ways() {
    let grid = noise(9, 7);
    let headers = ["P4 9 7 ", "P4\n# 3 3\n9\t# wide\n 7\n", "P4\r\n9 7\r\n", "P4\n9 7# high\n"];
    for header in headers {
        assert_eq!(open(encoded(header, &grid)).unwrap().grid(), &grid, "{header:?}");
    }
}

#[test]
fn a_first_row_that_looks_like_header_is_still_a_row() {
    for (header, byte) in [("P4 8 1\n", b'\n'), ("P4 8 1\n", b'#'), ("P4\r8 1\r", b' ')] {
        let maze = read([header.as_bytes(), &[byte]].concat()).unwrap();
        assert_eq!(maze.grid().open_cells(), u64::from(byte.count_zeros()));
    }
}

#[test]
fn rows_that_do_not_fit_the_header_are_refused() {
    assert_refused(read(b"P4 9 3\n\0\0\0\0\0"), "9x3, but the file is cut short in row 2");
    assert_refused(open(b"P4 9 3\n\0\0\0\0\0"), "9x3, but the file is cut short in row 2");
    assert_refused(read(b"P4 8 2\n\0\0\0\0"), "more data follows");
    assert_eq!(read(b"P4 8 1\n\0\nP4 1 1\n\0").unwrap().grid().width(), 8);
}

#[test]
fn bad_sizes_are_refused() {
    assert_refused(open("P4 900000000 900000000\n"), "cut short in row 0");
    assert_refused(read("P4 0 5\n"), "0x5");
    assert_refused(read("P4 -3 5\n"), "width is not a whole number");
    assert_refused(read("P4 3 99999999999999999999\n"), "height is too large");
    assert_refused(read("P4 3"), "cut short");
    assert_eq!(read("P4 2000000000 1\n").unwrap_err().kind(), ReadErrorKind::TooLarge);
}

#[test]
fn a_greymap_is_not_read_as_a_bitmap() {
    let options = ReadOptions::new().format(Format::Pbm);
    assert_refused(options.read(&b"P2 2 1 1 0 1"[..]), "this is a PGM, not a PBM");
}
