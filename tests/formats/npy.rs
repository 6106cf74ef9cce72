use mazerace::Point;
use mazerace::format::{Format, ReadOptions, Writer};

use crate::dialects::picture;
use crate::{SIZES, assert_refused, drawn, noise, open, read};

/// `[[1, 0, 0], [1, 1, 0]]` as NumPy's `write_array` saves it, in versions 1.0, 2.0 and 3.0.
const FROM_NUMPY: [&[u8]; 3] = [
    include_bytes!("numpy/bool.npy"),
    include_bytes!("numpy/fortran-f8.npy"),
    include_bytes!("numpy/big-endian-i2.npy"),
];

fn file(keys: &str, data: &[u8]) -> Vec<u8> {
    let length = (keys.len() as u16 + 1).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], keys.as_bytes(), b"\n", data].concat()
}

fn array(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    file(&format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}"), data)
}

#[test]
fn files_from_numpy_are_read_and_one_is_written_the_same() {
    for bytes in FROM_NUMPY {
        let maze = open(bytes).unwrap();
        assert_eq!((maze.format(), drawn(maze.grid()).as_str()), (Format::Npy, "#..\n##.\n"));
        let mut written = Vec::new();
        Writer::new(maze.grid()).write(Format::Npy, &mut written).unwrap();
        assert_eq!(written, FROM_NUMPY[0]);
    }
}

#[test]
fn every_type_is_read_in_either_order_of_bytes_and_of_axes() {
    let integers = ["b1", "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"].map(|name| (name, 1));
    let floats = [("f2", 0x3c00), ("f4", 0x3f80_0000), ("f8", 0x3ff0_u64 << 48)];
    for (width, height) in SIZES.into_iter().chain([(16_400, 2), (2, 16_400)]) {
        let grid = noise(width, height);
        for (name, one) in integers.into_iter().chain(floats) {
            for (mark, order) in [("<", "False"), (">", "False"), ("<", "True"), (">", "True")] {
                let size: usize = name[1..].parse().unwrap();
                let cell = |i| match order {
                    "True" => Point::new(i / height, i % height),
                    _ => Point::new(i % width, i / width),
                };
                let element = |i| match (if grid.is_open(cell(i)) { 0 } else { one }, mark) {
                    (bits, "<") => bits.to_le_bytes()[..size].to_vec(),
                    (bits, _) => bits.to_be_bytes()[8 - size..].to_vec(),
                };
                let data: Vec<u8> = (0..width * height).flat_map(element).collect();
                let (descr, shape) = (format!("{mark}{name}"), format!("{height}, {width}"));
                let maze = read(array(&descr, order, &shape, &data)).unwrap();
                assert_eq!(maze.grid(), &grid, "{descr} {order}");
            }
        }
    }
}

#[test]
fn other_writers_headers_and_negative_zero_are_read() {
    let keys = r#"{"shape":(1L,2L,),"descr":"<f4","fortran_order":False}"#;
    let bytes = file(keys, [-0f32, 1.0].map(f32::to_le_bytes).as_flattened());
    assert_eq!(drawn(read(&bytes).unwrap().grid()), ".#\n");
    assert_eq!(drawn(open([&bytes, FROM_NUMPY[0]].concat()).unwrap().grid()), ".#\n");
}

#[test]
fn any_byte_but_zero_is_true_and_a_single_channel_is_no_dimension() {
    assert_eq!(picture(read(array("|b1", "False", "2, 2", &[255, 0, 2, 1]))), "#.\n##\n");
    assert_eq!(picture(read(array("|u1", "False", "2, 2, 1", &[1, 0, 1, 1]))), "#.\n##\n");
    assert_eq!(picture(read(array("|u1", "True", "2, 2, 1", &[1, 0, 1, 1]))), "##\n.#\n");
}

#[test]
fn one_two_starts_and_one_three_exits() {
    let halves = [0x4000_u16, 0x3c00, 0, 0x4200].map(u16::to_be_bytes).concat();
    let doubles = [2.0, 1.0, 0.0, 3.0].map(f64::to_le_bytes).concat();
    for (descr, data) in [("|i1", vec![2, 1, 0, 3]), (">f2", halves), ("<f8", doubles)] {
        let bytes = array(descr, "False", "2, 2", &data);
        assert_eq!(picture(read(&bytes)), "S#\n.E\n");
        assert_eq!(picture(ReadOptions::new().invert(true).read(&bytes[..])), "S.\n#E\n");
    }
    assert_eq!(picture(read(array("|u1", "True", "2, 2", &[0, 2, 3, 1]))), ".E\nS#\n");
    assert_refused(
        read(array("|u1", "False", "2, 2", &[2, 0, 2, 3])),
        "[1, 0] (the cell 0,1) is 2",
    );
}

#[test]
fn a_header_cannot_overflow_or_stall_the_parser() {
    let sum = "4294967295 + 4294967295, 4294967295 +4294967295";
    for shape in ["9999999999, 9999999999", "0xffffffffff, 0xffffffffff", sum, "-1, 2"] {
        assert_refused(read(array("|u1", "False", shape, &[])), "no array has such a shape");
    }
    assert_refused(read(file(&"(".repeat(60_000), &[])), "records");
    let unclosed = read(file(&format!("{{'descr{}", " ".repeat(999)), &[])).unwrap_err();
    assert!(unclosed.to_string().len() < 99, "{unclosed}");
}

#[test]
fn another_value_is_refused_with_its_place() {
    let data = [0, 1, 0, 1, 0xfe, 0];
    assert_refused(read(array("|u1", "False", "2, 3", &data)), "[1, 1] (the cell 1,1) is 254,");
    assert_refused(read(array("|i1", "True", "2, 3", &data)), "[0, 2] (the cell 2,0) is -2,");
    assert_refused(read(array(">f8", "False", "1, 1", &0.5f64.to_be_bytes())), "is 0.5,");
    assert_refused(read(array("<f4", "False", "1, 1", &f32::NAN.to_le_bytes())), "is NaN,");
    let long = [vec![0; 20_000], vec![4]].concat();
    assert_refused(read(array("|u1", "False", "1, 20001", &long)), "[0, 20000]");
}

#[test]
fn an_array_that_is_no_maze_is_refused() {
    assert_refused(
        read(array("|u1", "False", "2, 2, 3", &[0; 12])),
        "(2, 2, 3), but a maze has two",
    );
    assert_refused(read(array("|u1", "False", "", &[0])), "two dimensions");
    assert_refused(read(array("|u1", "True", "0, 3", &[])), "3x0 cells");
    assert_refused(read(array("|O", "False", "1, 1", &[0; 8])), "the type \"|O\"");
    assert_refused(
        read(file("{'descr': [('a', '<i4')], 'fortran_order': False, 'shape': (1, 1)}", &[])),
        "records",
    );
    assert_refused(read(array("|u1", "0", "1, 1", &[0])), "'fortran_order' value is not a bool");
    assert_refused(read(array("|u1", "False", "1, 1", &[0, 0])), "more data follows");
    assert_refused(open(array("<f8", "False", "999999999, 999999999", &[])), "cut short");
    assert_refused(read(b"\x93NUMPY\x04\x00"), "version is 4.0");
    assert_refused(read(b"\x93NUMPY\x02\x00\xff\xff\xff\xff"), "the limit is 65536");
    for length in 6..FROM_NUMPY[1].len() {
        assert_refused(read(&FROM_NUMPY[1][..length]), "cut short");
    }
}
