use std::fs;

use mazerace::format::{Format, Maze, ReadError, ReadOptions};

use crate::{assert_refused, drawn};

const YAML: &str = "\
# A room.
image: \"a room.pgm\"
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
";

/// Reads the map with one change to its YAML.
fn map(options: ReadOptions, from: &str, to: &str) -> Result<Maze, ReadError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a room.pgm"), b"P5 4 1 255\n\0\x64\xcd\xfe").unwrap();
    fs::write(folder.path().join("room.yaml"), YAML.replace(from, to)).unwrap();
    options.open(folder.path().join("room.yaml"))
}

#[test]
fn the_yaml_says_what_is_free() {
    let cases = [
        ("\n", "\r\n", "###.\n"),
        ("# A room.\n", "\u{feff}", "###.\n"),
        ("0.196", "0.25", "##..\n"),
        ("0.196", "\"0.25\"", "##..\n"),
        ("0.196", "1", "....\n"),
        ("negate: 0", "negate: '1'", ".###\n"),
        ("negate: 0", "negate: 1", ".###\n"),
        ("negate: 0", "negate: false\nmode: scale", "###.\n"),
        ("negate: 0", "mode: raw", ".###\n"),
    ];
    for (from, to, cells) in cases {
        let maze = map(ReadOptions::new(), from, to).unwrap();
        assert_eq!((drawn(maze.grid()).as_str(), maze.format()), (cells, Format::Ros), "{to}");
    }
}

#[test]
fn the_summary_says_whether_unknown_grey_is_wall() {
    let walls = |to| map(ReadOptions::new(), "0.196", to).unwrap().wall_description().to_owned();
    assert_eq!(walls("0.196"), "occupied and unknown cells, by a free_thresh of 0.196");
    assert_eq!(
        walls("0.25"),
        "cells over a free_thresh of 0.25, which leaves grey 205 (unknown) open"
    );
}

#[test]
fn a_faulty_map_is_refused() {
    let cases = [
        ("a room.pgm", "absent.pgm", "absent.pgm: "),
        ("a room.pgm", "room.yaml", "this is not a PNG"),
        ("0.196", "19.6", "`free_thresh` to be a number from 0 to 1"),
        ("negate: 0", "negate: 2", "`negate` to be 0 or 1"),
        ("negate: 0", "mode: other", "trinary, scale or raw"),
        ("negate: 0", "negate: 0: 1", "line 5"),
    ];
    for (from, to, words) in cases {
        assert_refused(map(ReadOptions::new(), from, to), words);
    }
    assert_refused(map(ReadOptions::new().invert(true), "", ""), "invert is not for a ROS map");
}

#[test]
fn transparency_is_unknown_except_in_raw_mode_where_only_0_is_free() {
    let folder = tempfile::tempdir().unwrap();
    let (image, yaml) = (folder.path().join("a room.pgm"), folder.path().join("room.yaml"));
    let mut encoder = png::Encoder::new(fs::File::create(&image).unwrap(), 4, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&[254, 255, 254, 254, 0, 9, 1, 255]).unwrap();
    for (mode, cells) in [("trinary", ".###\n"), ("scale", ".###\n"), ("raw", "##.#\n")] {
        fs::write(&yaml, format!("{YAML}mode: {mode}")).unwrap();
        let maze = Maze::open(&yaml).unwrap();
        assert_eq!((drawn(maze.grid()).as_str(), maze.image_file()), (cells, Some(&*image)));
    }
}
