//! The library's messages, with cells as `(row, col)` and hints as Python's keywords.

use mazerace::{Hint, Message, Point};

/// For an error of the call that takes the keywords.
pub fn with_keywords(message: &Message) -> String {
    message.worded(cell, keyword)
}

/// For a search that lacks its start or its exit, which `role` names. A loaded maze pairs no end
/// with a later one, so it is always that end which must be given.
pub fn for_missing(role: &str, message: &Message) -> String {
    message.worded(cell, |hint| match hint {
        Hint::Start | Hint::Exit | Hint::Ends | Hint::OtherEnd => format!("{role}=(row, col)"),
        other => format!("load({})", keyword(other)),
    })
}

fn cell(cell: Point) -> String {
    format!("({}, {})", cell.y, cell.x)
}

fn keyword(hint: Hint) -> String {
    let keyword = match hint {
        Hint::WallChars => "wall_chars=",
        Hint::OpenChars => "open_chars=",
        Hint::OpenSpace => "open_chars=' '",
        Hint::StartChars => "start_chars=",
        Hint::ExitChars => "exit_chars=",
        Hint::Pad => "pad=",
        Hint::Invert => "invert=True",
        Hint::Threshold => "threshold=",
        Hint::ThresholdOf(shade) => return format!("threshold={shade}"),
        Hint::TextFormat => "format='text'",
        Hint::KeepMargin => "keep_margin=True",
        Hint::BlockMargin => "block_margin=True",
        Hint::Costs => "costs=True",
        Hint::Zero => "zero='wall' or zero='free' as the maze is made",
        Hint::CellOrder => "a cell is (row, col), from (0, 0) at the top left",
        other => return other.to_string(),
    };
    keyword.into()
}
