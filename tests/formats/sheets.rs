//! Spreadsheets whose open cells are blank.

use mazerace::Point;
use mazerace::format::ReadOptions;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::dialects::picture;
use crate::{assert_refused, read};

#[test]
fn any_grid_saved_with_blanks_reads_as_itself() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(12);
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    for _ in 0..600 {
        // A single column has no separator to show that it is a sheet.
        let (width, height, tenths) = (2 + below(8), 1 + below(8), below(9));
        let mut cells: Vec<char> =
            (0..width * height).map(|_| if below(10) < tenths { '#' } else { '.' }).collect();
        for marker in ['S', 'E'].into_iter().take(below(3)) {
            cells[below(width * height)] = marker;
        }
        let expected: String =
            cells.chunks(width).map(|row| String::from_iter(row) + "\n").collect();
        let wall = ["X", "#", "1", "█"][below(4)];
        let value = |cell: &char| cell.to_string().replace('#', wall).replace('.', "");
        for separator in [",", ";", "\t", "|"] {
            let row = |row: &[char]| row.iter().map(value).collect::<Vec<_>>().join(separator);
            let rows: Vec<String> = cells.chunks(width).map(row).collect();
            for (ending, last) in [("\n", "\n"), ("\n", ""), ("\r\n", "\r\n"), ("\r\n", "")] {
                let text = rows.join(ending) + last;
                if text.trim().is_empty() {
                    assert_refused(read(&text), "empty");
                } else {
                    let maze = ReadOptions::new()
                        .keep_margin(true)
                        .read(text.as_bytes())
                        .inspect_err(|_| println!("{text:?}"));
                    assert_eq!(picture(maze), expected, "{text:?}");
                }
            }
        }
    }
}

#[test]
fn blanks_are_open_beside_dots_and_digits_for_ends() {
    assert_eq!(picture(read("X,,.,\n,,,\n")), "#...\n....\n");
    assert_eq!(picture(read("2,,,,\n,1,1,,\n,,,,3\n")), "S....\n.##..\n....E\n");
    assert_eq!(picture(read("| S |   | X |\n|   |   | E |\n")), "S.#\n..E\n");
}

#[test]
fn numbers_of_rows_and_columns_leave_the_blank_edges() {
    for header in [",0,1,2,3", ",A,B,C,D", "\"\",V1,V2,V3,V4"] {
        let text = format!("{header}\n0,,,,\n1,S,X,E,\n2,X,X,X,X\n3,,,,\n");
        assert_eq!(picture(read(text)), "....\nS#E.\n####\n....\n", "{header}");
    }
}

#[test]
fn a_sparse_row_with_an_unknown_cell_is_no_caption() {
    assert_refused(read(",W,,\n,W,,W\nS,,,G\n"), "line 1, column 2: unknown character 'W'");
    assert_refused(read(",X,,\n,X,,X\nS,,W,G\n"), "line 3, column 4: unknown character 'W'");
    assert_refused(read(",,7,\nS,X,,X\n,,,G\n"), "line 1, column 3");
    assert_refused(read(",X,,\nS,X,,X\n,,,Goal\n"), "line 3, column 4");
}

#[test]
fn a_blank_row_by_a_title_is_dropped_only_outside_a_wall() {
    assert_eq!(picture(read("Floor two,,\nS,X,E\n,,\n")), "S#E\n...\n");
    assert_eq!(picture(read("```\n,,\nS,X,E\n```\n")), "...\nS#E\n");
    let walled = read(",,,\nFloor two,,,\n,,,\nX,X,X,X\nX,S,E,X\nX,X,X,X\n").unwrap();
    assert_eq!(walled.starts().unwrap().cells(), [Point::new(1, 1)]);
    assert_refused(read("Floor two,,\n,,\nS,X,E\n"), "line 2, column 1: this blank row could be");
    assert_refused(read("S,X,E\n,,\nBy hand,,\n"), "line 2, column 1: this blank row could be");
}

#[test]
fn an_empty_line_is_no_row_of_a_sheet() {
    assert_eq!(picture(read("\nS,X,E\r\r\n,X,\r\r\n,,\r\r\n\n")), "S#E\n.#.\n...\n");
    assert_refused(read("S,X,E\n\n,X,\n,X,\n"), "line 2, column 1: an empty line");
}

#[test]
fn a_workbook_is_to_be_saved_as_csv() {
    assert_refused(read(b"PK\x03\x04\x14\0xl/workbook.xml"), "as CSV");
    assert_refused(
        read(b"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet"),
        "as CSV",
    );
    assert_refused(read(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "as CSV");
    assert_refused(read(b"PK\x03\x04\x14\0maze.txt"), "unpack it");
}

#[test]
fn an_end_that_is_spelt_out_is_to_be_a_letter() {
    assert_refused(read("#,#,#\n#,Start,#\n#,End,#\n#,#,#\n"), "write S for the start and E for");
}

#[test]
fn a_sheet_that_begins_at_b2_is_said_to_have_open_edges() {
    let says_so = |text| read(text).unwrap().wall_description().contains("first row and column");
    assert!(says_so(",,,\n,S,X,E\n,,,\n"));
    assert!(!says_so(",,\nS,X,E\n"));
}
