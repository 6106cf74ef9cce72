//! Cost maps in arrays and images, and what all their formats share.

use mazerace::format::{Format, Maze, Padding, ReadError, ReadErrorKind, ReadOptions, Writer};
use mazerace::{Error, Hint, Point, Zero};
use png::{BitDepth, ColorType};

use crate::assert_refused;

pub const WALL: f64 = f64::INFINITY;

pub fn options() -> ReadOptions {
    ReadOptions::new().costs(true)
}

/// Reads the bytes as a stream and as a file, which must agree.
pub fn read_with(options: &ReadOptions, bytes: impl AsRef<[u8]>) -> Result<Maze, ReadError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    let (opened, streamed) = (options.open(&file), options.read(bytes.as_ref()));
    assert_eq!(opened.as_ref().ok().map(Maze::grid), streamed.as_ref().ok().map(Maze::grid));
    opened
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Maze, ReadError> {
    read_with(&options(), bytes)
}

#[track_caller]
pub fn rows(maze: Result<Maze, ReadError>) -> Vec<Vec<f64>> {
    let grid = maze.unwrap().into_grid();
    let row = |y| (0..grid.width()).map(|x| grid.cost(Point::new(x, y)).unwrap_or(WALL)).collect();
    (0..grid.height()).map(row).collect()
}

fn npy(element: &str, order: &str, (height, width): (usize, usize), data: &[u8]) -> Vec<u8> {
    let keys = format!(
        "{{'descr': '{element}', 'fortran_order': {order}, 'shape': ({height}, {width})}}\n"
    );
    [b"\x93NUMPY\x01\0", &[keys.len() as u8, 0][..], keys.as_bytes(), data].concat()
}

fn png(colour: ColorType, depth: BitDepth, transparent: Option<&[u8]>, row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let width = 8 * row.len() / (depth as usize * colour.samples());
    let mut encoder = png::Encoder::new(&mut file, width as u32, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[9; 9][..]);
    }
    if let Some(shade) = transparent {
        encoder.set_trns(shade);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

#[test]
fn arrays_of_every_type_and_byte_order_keep_their_values() {
    for (element, little, value) in [
        ("u1", &[200][..], 200.0),
        ("i1", &[100], 100.0),
        ("u2", &40_000_u16.to_le_bytes(), 40_000.0),
        ("i2", &300_i16.to_le_bytes(), 300.0),
        ("u4", &4_000_000_001_u32.to_le_bytes(), 4_000_000_001.0),
        ("i4", &70_000_i32.to_le_bytes(), 70_000.0),
        ("u8", &(1_u64 << 63).to_le_bytes(), 2_f64.powi(63)),
        ("i8", &5_000_000_000_i64.to_le_bytes(), 5e9),
        ("f2", &0x3e00_u16.to_le_bytes(), 1.5),
        ("f2", &0x0003_u16.to_le_bytes(), 3.0 / 16_777_216.0),
        ("f2", &0x7c00_u16.to_le_bytes(), WALL),
        ("f4", &0.25_f32.to_le_bytes(), 0.25),
        ("f4", &f32::NAN.to_le_bytes(), WALL),
        ("f8", &0.1_f64.to_le_bytes(), 0.1),
    ] {
        let big: Vec<u8> = little.iter().rev().copied().collect();
        for (order, bytes) in [('<', little), ('>', &big)] {
            let file = npy(&format!("{order}{element}"), "False", (1, 1), bytes);
            assert_eq!(rows(read(file)), [[value]], "{order}{element}");
        }
    }
    assert_refused(read(npy("|i1", "False", (2, 2), &[1, 1, 253, 1])), "the cell 0,1 costs -3");
    assert_refused(read(npy("|b1", "False", (1, 1), &[1])), "booleans");
    assert_refused(read(npy("|u1", "False", (2, 2), &[1; 3])), "cut short");
    assert_refused(read(npy("|u1", "False", (2, 2), &[1; 5])), "more data follows");
}

#[test]
fn an_array_may_be_stored_by_column() {
    let cost = |x: u16, y: u16| 1 + 100 * x + y;
    let columns = (0..3).flat_map(|x| (0..70).flat_map(move |y| cost(x, y).to_le_bytes()));
    let file = npy("<u2", "True", (70, 3), &columns.collect::<Vec<_>>());
    let expected: Vec<_> = (0..70).map(|y| [0, 1, 2].map(|x| f64::from(cost(x, y)))).collect();
    assert_eq!(rows(read(file)), expected);
}

#[test]
fn grey_samples_are_never_scaled() {
    assert_eq!(rows(read(b"P5 2 1 15\n\x03\x0f")), [[3.0, 15.0]]);
    assert_eq!(rows(read(b"P5 2 1 1000\n\x01\x02\0\x07")), [[258.0, 7.0]]);
    assert_eq!(rows(read("P2 1 2 999 # a comment\n998\n4")), [[998.0], [4.0]]);
    assert_refused(read(b"P5 1 2 15\n\x03\x10"), "in row 1 of the PGM is above the maximum");

    use {BitDepth::*, ColorType::*};
    assert_eq!(rows(read(png(Grayscale, Eight, None, &[3, 250]))), [[3.0, 250.0]]);
    assert_eq!(rows(read(png(Grayscale, Sixteen, None, &[1, 2, 0, 7]))), [[258.0, 7.0]]);
    assert_eq!(rows(read(png(Grayscale, Eight, Some(&[0, 9]), &[9, 8]))), [[WALL, 8.0]]);
    assert_eq!(rows(read(png(Grayscale, Sixteen, Some(&[1, 2]), &[1, 2, 0, 7]))), [[WALL, 7.0]]);
    assert_eq!(rows(read(png(GrayscaleAlpha, Eight, None, &[5, 255, 6, 0]))), [[5.0, WALL]]);
}

#[test]
fn an_interlaced_png_is_put_in_order() {
    let expected = (0..9).map(|y| Vec::from_iter((0..5).map(|x| f64::from(300 + x + 5 * y))));
    assert_eq!(rows(read(include_bytes!("rasters/interlaced-16.png"))), Vec::from_iter(expected));
}

#[test]
fn what_has_no_number_a_cell_is_refused_with_the_cause() {
    use {BitDepth::*, ColorType::*};
    assert_refused(read(png(Rgb, Eight, None, &[7; 3])), "a colour image");
    assert_refused(read(png(Indexed, Eight, None, &[1])), "a palette");
    assert_refused(read(png(Grayscale, Four, None, &[0x12])), "a 4-bit PNG");
    assert_refused(read("P3 1 1 9 1 2 3"), "a colour image");
    assert_refused(read("P1 1 1 0"), "only black and white");
    assert_refused(read(b"\xff\xd8\xff\xe0"), "a JPEG");
    assert_refused(read("type octile\nheight 1\nwidth 1\nmap\n.\n"), "a Moving AI map");
    assert_refused(read("###\n#.#\n"), "no numbers");
}

#[test]
fn a_zero_needs_a_meaning() {
    let file = "P2 2 1 9 4 0";
    let message = read(file).unwrap_err().message();
    assert!(message.cells().eq([Point::new(1, 0)]) && message.hints().eq([Hint::Zero]));
    assert_eq!(rows(read_with(&options().zero(Zero::Wall), file)), [[4.0, WALL]]);
    assert_eq!(rows(read_with(&options().zero(Zero::Free), file)), [[4.0, 0.0]]);
    assert_refused(
        ReadOptions::new().zero(Zero::Wall).read(file.as_bytes()),
        "needs ReadOptions::costs",
    );
}

#[test]
fn ends_must_be_given_and_no_margin_is_blocked() {
    let file = "11111\n1###1\n1#2#1\n1###1\n11311\n";
    let maze = read(file).unwrap();
    assert_refused(maze.starts(), "a cost map marks no ends");
    assert_eq!((maze.grid().open_cells(), maze.margin_blocked()), (17, false));
    let maze = read_with(&options().starts([Point::new(0, 0)]), file).unwrap();
    assert_eq!(maze.starts().unwrap().cells(), [Point::new(0, 0)]);
    assert_refused(maze.exits(), "cannot tell the exit");
    assert_refused(read_with(&options().exits([Point::new(5, 0)]), file), "outside");
}

#[test]
fn options_for_walls_are_refused() {
    for options in [
        options().invert(true),
        options().threshold(9),
        options().block_margin(true),
        options().wall_chars("9"),
        options().start_chars("1"),
        options().pad(Padding::Wall),
    ] {
        assert_refused(read_with(&options, "19\n11\n"), "does not apply with ReadOptions::costs");
    }
}

#[test]
fn many_values_read_as_a_maze_name_the_option() {
    let names_it = |error: ReadError| error.message().hints().any(|hint| hint == Hint::Costs);
    let array = npy("|u1", "False", (1, 2), &[1, 7]);
    let texts = ["1163\n1381\n2136\n", "1.5,20\n7,3\n", "ncols 1\nnrows 1\n5\n", "II*\0"];
    for file in texts.map(str::as_bytes).into_iter().chain([&array[..]]) {
        assert!(names_it(crate::read(file).unwrap_err()), "{file:?}");
    }
    let terrain = [&b"P5 16 16 255\n"[..], &Vec::from_iter(0..=255)].concat();
    let ends = crate::read(terrain).and_then(|maze| maze.starts().cloned());
    assert!(names_it(ends.unwrap_err()));
    assert!(!names_it(crate::read("#?#\n#.#\n").unwrap_err()));
}

#[test]
fn room_is_asked_for_before_a_cost_is_read() {
    let options = options().admit_with_costs(|_, _, bytes| Error::unless_within(bytes, 100 << 20));
    let refusal = options.read(&b"P5 10240 10240 65535\n"[..]).unwrap_err();
    assert_eq!(refusal.kind(), ReadErrorKind::OverBudget);
    assert!(refusal.to_string().contains("at least 200MiB"), "{refusal}");
}

#[test]
fn a_writer_keeps_the_costs_or_refuses() {
    let maze = read("0.1,inf\n300,2\n").unwrap();
    let mut file = Vec::new();
    for format in [Format::Png, Format::Pbm, Format::Text, Format::Map] {
        let refusal = Writer::of_maze(&maze).write(format, &mut file).unwrap_err();
        assert!(refusal.to_string().contains("would lose the costs") && file.is_empty());
    }
    Writer::of_maze(&maze).write(Format::Npy, &mut file).unwrap();
    assert_eq!(rows(read(file)), [[0.1, WALL], [300.0, 2.0]]);
}
