//! What a matrix of zeros and ones must keep to, if it is to have only one reading.

use super::Choices;
use super::scan::{Line, Scan};
use crate::base::message::message;
use crate::format::role::Role;
use crate::{Hint, Message};

/// The first line, from 0, that leaves the matrix in doubt, and why.
pub(super) fn fault(scan: &Scan, choices: &Choices) -> Option<(u64, Message)> {
    repeated_digit(scan, choices).or_else(|| {
        // With no zeros, the blanks are the open cells.
        scan.lines.iter().find(|line| line.drawn_open)?;
        missing_value(scan).or_else(|| odd_row(scan).filter(|_| choices.pad.is_none()))
    })
}

/// Several twos or threes could be terrain or a drawn route, as well as ends.
fn repeated_digit(scan: &Scan, choices: &Choices) -> Option<(u64, Message)> {
    [(Role::Start, &scan.starts), (Role::Exit, &scan.exits)].into_iter().find_map(
        |(role, markers)| {
            let guessed = |digit: char| digit.is_ascii_digit() && !choices.legend.has(digit);
            let (at, digit) = markers.iter().filter(|(_, marker)| guessed(*marker)).nth(1)?;
            let message = message!(
                format!("this row has a second {digit:?}, and only one can be the {role}: "),
                "say what they are with ",
                role.characters(),
                ", ",
                Hint::OpenChars,
                " or ",
                Hint::WallChars
            );
            Some((at.y, message))
        },
    )
}

/// Among zeros and ones, a blank could be either.
fn missing_value(scan: &Scan) -> Option<(u64, Message)> {
    let left = scan.lines.iter().map(|line| line.indent).min()?;
    let holed = scan.lines.iter().find(|line| line.indent > left || line.holed)?;
    let message = message!("this row has a blank cell: fill it, or give ", Hint::OpenSpace);
    (!scan.legend.has(' ')).then_some((holed.number, message))
}

/// A line of another length could be a size or some ends, or a row that has lost cells.
fn odd_row(scan: &Scan) -> Option<(u64, Message)> {
    let cells = |line: &Line| line.length - line.indent;
    let usual = cells(scan.lines.get(scan.lines.len() / 2)?);
    let odd = scan.lines.iter().find(|line| cells(line) != usual)?;
    let message = message!(
        format!("this row has {} cells, and another has {usual}: ", cells(odd)),
        "mend or remove it, or give ",
        Hint::Pad
    );
    (!scan.legend.has(' ')).then_some((odd.number, message))
}
