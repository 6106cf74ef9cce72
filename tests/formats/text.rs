use std::io::Read;

use mazerace::Point;
use mazerace::format::{Format, Maze, ReadErrorKind, ReadOptions};

use crate::{SIZES, assert_refused, drawn, noise, open, read};

const CLEAN: &str = "#####\n#S..#\n###.#\n#E..#\n#####\n";

fn understood(maze: Maze) -> (String, Vec<Point>, Vec<Point>) {
    let [starts, exits] = [maze.starts(), maze.exits()].map(|ends| ends.unwrap().cells().to_vec());
    (drawn(maze.grid()), starts, exits)
}

fn cells(text: &str) -> String {
    drawn(read(text).unwrap().grid())
}

#[test]
fn every_cell_comes_back() {
    // The last is longer than the reader's buffers.
    for (width, height) in SIZES.into_iter().chain([(1001, 300)]) {
        let grid = noise(width, height);
        let maze = open(drawn(&grid)).unwrap();
        assert_eq!((maze.grid(), maze.format()), (&grid, Format::Text));
    }
}

#[test]
fn a_long_row_may_change_its_characters() {
    let row = ["#.", "# ", "#-", " ."].map(|pair| pair.repeat(100)).concat() + "#\n";
    assert_eq!(cells(&row.repeat(2)), row.replace([' ', '-'], ".").repeat(2));
    // Spaces alone are open here, so the short row goes on as open.
    let row = "##  ".repeat(50) + "#\n";
    assert_eq!(cells(&format!("{row}#\n{row}")).matches('.').count(), 400);
}

#[test]
fn an_indent_is_cells_only_where_the_space_is_the_open_character() {
    let grid = noise(131, 11);
    let indented = drawn(&grid).replace('\n', "   \r\n   ");
    assert_eq!(read(format!("   {indented}")).unwrap().grid(), &grid);
    assert_eq!(read("  #.E\n  S.#").unwrap().starts().unwrap().cells(), [Point::new(0, 1)]);
    assert_eq!(cells("  ###\n  # #\n"), "..###\n..#.#\n");
}

#[test]
fn the_ways_that_people_save_text_change_nothing() {
    let expected = (CLEAN.replace(['S', 'E'], "."), vec![Point::new(1, 1)], vec![Point::new(1, 3)]);
    for text in [CLEAN.to_string(), CLEAN.replace('.', " ")] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let variants: [Vec<u8>; 10] = [
            text.clone().into(),
            text.trim_end().into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "  \n").into(),
            text.to_lowercase().into(),
            text.replace('S', "A").replace('E', "B").into(),
            format!("\n  \n{text}\n \n").into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for bytes in variants {
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(understood(read(&bytes).unwrap()), expected, "{shown:?}");
        }
    }
}

#[test]
fn a_stream_may_break_anywhere() {
    let text = format!("\n\n{CLEAN}").replace('\n', "\r\n");
    for at in 0..text.len() {
        let (front, back) = text.as_bytes().split_at(at);
        let maze = ReadOptions::new().read(front.chain(back)).unwrap();
        assert_eq!(understood(maze), understood(read(CLEAN).unwrap()), "at {at}");
    }
}

#[test]
fn a_short_row_goes_on_as_open_only_where_the_space_is_the_open_character() {
    assert_eq!(cells("####\n#\n\n## #\n"), "####\n#...\n....\n##.#\n");
    assert_eq!(cells("####\n#.\n## #\n"), "####\n#.##\n##.#\n");
}

#[test]
fn an_unknown_character_is_named_with_its_place() {
    let error = read(format!("\n###\n{}é#\n", "#".repeat(70))).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(3), Some(71)));
    assert!(error.to_string().starts_with("line 3, column 71: unknown character 'é'"), "{error}");
    assert_refused(read("###\n#\t#\n###"), "column 2: unknown character '\\t'");
    assert_refused(read(b"##\xe9#\n"), "column 3: this is neither a known kind of image");
}

#[test]
fn text_that_would_be_misread_is_refused() {
    assert_refused(read(" \n\n"), "empty");
    assert_refused(read("#.#\n#.#\n\n#.#\n"), "line 3, column 1: an empty line");
    assert_refused(read(CLEAN.replace('.', " ").replace('\n', "\n\n")), "every second line");
    let lopsided = "#".repeat(40_000) + &"\n#".repeat(40_000);
    assert_eq!(read(lopsided).unwrap_err().kind(), ReadErrorKind::TooLarge);
}

#[test]
fn a_text_that_stops_within_a_row_is_cut_short() {
    let cut = "#.####\n#....#\n####.#\n#...";
    assert_refused(read(cut), "line 4, column 1: the file is cut short");
    assert_eq!(read(format!("{cut}\n")).unwrap().grid().height(), 4);
}

#[test]
fn every_space_in_json_is_a_cell() {
    assert_eq!(drawn(read(r#"["S#E ", "    "]"#).unwrap().grid()), ".#..\n....\n");
}
