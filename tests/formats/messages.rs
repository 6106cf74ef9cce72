//! The cells and hints in errors, and their wording by a front end.

use mazerace::format::ReadOptions;
use mazerace::{Hint, Point};

use crate::read;

#[test]
fn an_error_carries_its_cells_and_hints() {
    let message = read("# # #\n#   #\n### #\n").unwrap().starts().unwrap_err().message();
    let mut gaps: Vec<_> = message.cells().map(|cell| (cell.x, cell.y)).collect();
    gaps.sort_unstable();
    assert_eq!(gaps, [(1, 0), (3, 0), (3, 2)]);
    assert!(message.hints().eq([Hint::Ends]));

    let outside = ReadOptions::new().exits([Point::new(9, 1)]).read(&b"S.E"[..]).unwrap_err();
    assert!(outside.message().cells().eq([Point::new(9, 1)]));
}

#[test]
fn a_front_end_words_cells_and_hints_and_nothing_that_looks_like_them() {
    let worded = |text: &str| {
        let message = read(text).unwrap_err().message();
        message.worded(|cell| format!("<{} {}>", cell.y, cell.x), |hint| format!("{hint:?}"))
    };
    assert_eq!(
        worded("[[0, 1, 0],\n [0, 0, 77]]"),
        "line 2, column 9: cell <1 2>: this is not one digit, one character, true or false"
    );
    let quoted = worded("0;1;0\n0;3,4;0\n0;1;0\n");
    assert!(quoted.contains("\"3,4\" is not a cell"), "{quoted}");
    assert!(quoted.ends_with("with WallChars and OpenChars"), "{quoted}");
}
