use mazerace::format::{Format, ReadErrorKind, ReadOptions};
use mazerace::{Grid, Point};
use png::{BitDepth, ColorType, Encoder, Info, chunk};

use crate::{SIZES, assert_refused, drawn, noise, open, packed, read};

/// The pass that each pixel of an 8×8 block belongs to.
const PASSES: [&[u8; 8]; 8] = [
    b"16462646",
    b"77777777",
    b"56565656",
    b"77777777",
    b"36463646",
    b"77777777",
    b"56565656",
    b"77777777",
];

fn info(width: u64, height: u64, colour: ColorType, depth: u8) -> Info<'static> {
    let mut info = Info::with_size(width as u32, height as u32);
    (info.color_type, info.bit_depth) = (colour, BitDepth::from_u8(depth).unwrap());
    info
}

/// The image data is written by hand, since the encoder does not interlace.
fn encoded(info: Info, pixel: impl Fn(Point) -> Vec<u16>) -> Vec<u8> {
    let mut rows = Vec::new();
    for pass in if info.interlaced { b'1'..=b'7' } else { 0..=0 } {
        for y in 0..u64::from(info.height) {
            let in_pass = |&x: &u64| pass == 0 || PASSES[y as usize % 8][x as usize % 8] == pass;
            let samples =
                (0..info.width.into()).filter(in_pass).flat_map(|x| pixel(Point::new(x, y)));
            let row = packed(samples, info.bit_depth as u8);
            if !row.is_empty() {
                rows.push(0);
                rows.extend(row);
            }
        }
    }
    with_data(info, &rows)
}

/// A PNG whose rows are stored in one uncompressed zlib block.
fn with_data(info: Info, rows: &[u8]) -> Vec<u8> {
    let length = u16::try_from(rows.len()).unwrap();
    let add = |(a, b), &byte| ((a + u32::from(byte)) % 65521, (a + u32::from(byte) + b) % 65521);
    let (a, b) = rows.iter().fold((1u32, 0u32), add);
    let (length, check, sum) = (length.to_le_bytes(), (!length).to_le_bytes(), b << 16 | a);
    let data = [&[0x78, 1, 1][..], &length, &check, rows, &sum.to_be_bytes()].concat();
    let mut bytes = Vec::new();
    let mut writer = Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(chunk::IDAT, &data).unwrap();
    drop(writer);
    bytes
}

fn painted(info: Info, grid: &Grid, wall: &[u16], open: &[u16]) -> Vec<u8> {
    encoded(info, |cell| if grid.is_open(cell) { open } else { wall }.to_vec())
}

/// How one row of these grey shades is read.
fn shades(shades: &[u16]) -> String {
    let info = info(shades.len() as u64, 1, ColorType::Grayscale, 8);
    drawn(open(encoded(info, |cell| vec![shades[cell.x as usize]])).unwrap().grid())
}

#[test]
fn every_depth_and_colour_type_comes_back_interlaced_or_not() {
    use ColorType::*;
    let kinds: [(ColorType, &[u8]); 5] = [
        (Grayscale, &[1, 2, 4, 8, 16]),
        (Indexed, &[1, 2, 4, 8]),
        (GrayscaleAlpha, &[8, 16]),
        (Rgb, &[8, 16]),
        (Rgba, &[8, 16]),
    ];
    for (colour, &depth) in kinds.iter().flat_map(|(c, all)| all.iter().map(move |d| (*c, d))) {
        let full = u16::MAX >> (16 - depth);
        // Where there is alpha, open cells are black but clear.
        let (wall, open): (&[u16], &[u16]) = match colour {
            Grayscale => (&[0], &[full]),
            Indexed => (&[1], &[0]),
            GrayscaleAlpha => (&[0, full], &[0, 0]),
            Rgb => (&[0, 0, full / 2], &[full; 3]),
            Rgba => (&[0, 0, 0, full], &[0; 4]),
        };
        for ((width, height), interlaced) in SIZES.iter().flat_map(|&s| [(s, false), (s, true)]) {
            let (grid, mut info) = (noise(width, height), info(width, height, colour, depth));
            info.interlaced = interlaced;
            info.palette = (colour == Indexed).then(|| vec![255, 255, 255, 0, 0, 0].into());
            let maze = read(painted(info, &grid, wall, open)).unwrap();
            let case = format!("{colour:?} at {depth} bits, interlaced: {interlaced}");
            assert_eq!((maze.grid(), maze.format()), (&grid, Format::Png), "{case}");
        }
    }
}

#[test]
fn a_clear_palette_entry_or_colour_is_open() {
    let grid = noise(9, 7);
    for depth in [1, 4] {
        let mut info = info(9, 7, ColorType::Indexed, depth);
        info.palette = Some(vec![0, 0, 0, 40, 40, 40].into());
        info.trns = Some(vec![0].into());
        assert_eq!(read(painted(info, &grid, &[1], &[0])).unwrap().grid(), &grid);
    }
}

#[test]
fn walls_are_more_than_16_shades_darker_than_the_background() {
    assert_eq!(shades(&[0, 200, 238, 239, 255]), "###..\n");
    assert_eq!(shades(&[0, 163, 164, 180, 180]), "##...\n");
    assert_eq!(shades(&[20, 90]), "#.\n");
}

#[test]
fn a_white_speck_is_not_the_background() {
    let row = [&[0, 255][..], &[210; 20]].concat();
    assert_eq!(shades(&row), format!("#{}\n", ".".repeat(21)));
}

#[test]
fn an_image_of_one_shade_is_open_if_it_is_light() {
    assert_eq!(shades(&[0, 3, 5]), "###\n");
    assert_eq!(shades(&[190, 195, 200]), "...\n");
}

#[test]
fn of_two_values_the_darker_is_wall() {
    let grid = noise(19, 7);
    let shallow = [[0, 1], [254, 255], [120, 123]].map(|values| (8, values));
    let deep = [[0, 1], [0, 255], [1, 2], [1000, 1001], [255, 256], [65534, 65535]];
    for (depth, [wall, open]) in shallow.into_iter().chain(deep.map(|values| (16, values))) {
        let png = painted(info(19, 7, ColorType::Grayscale, depth), &grid, &[wall], &[open]);
        let samples = drawn(&grid).replace('\n', "");
        let samples = samples.chars().map(|cell| if cell == '.' { open } else { wall });
        let header = format!("P5 19 7 {}\n", u16::MAX >> (16 - depth));
        let pgm = [header.into_bytes(), packed(samples, depth)].concat();

        let (file, mut pbm) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
        std::fs::write(&file, &png).unwrap();
        ReadOptions::new().stream_to_pbm(&file, &mut pbm).unwrap();
        for bytes in [png, pgm, pbm] {
            assert_eq!(read(bytes).unwrap().grid(), &grid, "{wall} and {open} in {depth} bits");
        }
    }
    let blank = painted(info(19, 7, ColorType::Grayscale, 16), &grid, &[0xff00], &[0xff00]);
    assert_eq!(read(blank).unwrap().grid().open_cells(), 19 * 7);
}

#[test]
fn a_damaged_file_is_refused() {
    let whole = painted(info(9, 7, ColorType::Grayscale, 8), &noise(9, 7), &[0], &[255]);
    // All but the closing chunk, which holds nothing.
    for length in 8..whole.len() - 12 {
        assert_refused(read(&whole[..length]), "the PNG is cut short");
    }
    let mut flipped = whole.clone();
    flipped[whole.len() - 22] ^= 0xff;
    assert_refused(read(flipped), "the PNG is damaged");
    assert_refused(read(with_data(info(8, 9, ColorType::Grayscale, 1), &[0; 4])), "the PNG is");
}

#[test]
fn an_absurd_size_is_refused() {
    let claim = |width, height, depth| {
        read(with_data(info(width, height, ColorType::Grayscale, depth), &[0; 4]))
    };
    assert_eq!(claim(2_000_000_000, 1, 8).unwrap_err().kind(), ReadErrorKind::TooLarge);
    assert_refused(claim(900_000_000, 900_000_000, 1), "cut short");
}

#[test]
fn white_on_a_transparent_ground_is_refused_at_one_bit_too() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 1);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_trns(vec![0, 0]);
    encoder.write_header().unwrap().write_image_data(&[0b1010_0000]).unwrap();
    assert_refused(read(file), "white on a transparent ground");
}
