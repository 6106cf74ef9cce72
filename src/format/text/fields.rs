//! Rows whose cells are separated, brought down to one character a cell.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::kinds::Layout;

/// How spreadsheets and programs write 1 and 0 as truth values.
pub(super) const TRUTHS: [(&str, char); 6] =
    [("TRUE", '1'), ("True", '1'), ("true", '1'), ("FALSE", '0'), ("False", '0'), ("false", '0')];

/// Stands for a value that is no cell. No legend has it, since it ends lines.
pub(super) const NO_CELL: char = '\n';

/// The cell that a value spells. A blank is a space.
pub(super) fn cell(value: &str) -> char {
    let value = value.trim();
    let mut characters = value.chars();
    match (characters.next(), characters.next()) {
        (None, _) => ' ',
        (Some(only), None) => only,
        // "01" is two cells run together rather than a number.
        _ if value.bytes().all(|byte| byte.is_ascii_digit()) => NO_CELL,
        _ => match value.replace(',', ".").parse() {
            Ok(number) => digit(number),
            Err(_) => TRUTHS.iter().find(|(word, _)| *word == value).map_or(NO_CELL, |t| t.1),
        },
    }
}

pub(super) fn digit(number: f64) -> char {
    (b'0'..=b'9').find(|digit| f64::from(digit - b'0') == number).map_or(NO_CELL, char::from)
}

pub(super) struct Splitter {
    layout: Layout,
    csv: Reader,
    /// Whether each row begins with its number, as pandas and R write them.
    pub(super) numbered: bool,
}

impl Splitter {
    pub(super) fn new(layout: Layout, sample: &str) -> Self {
        let separator = if let Layout::Fields(separator) = layout { separator } else { b',' };
        let csv = ReaderBuilder::new().delimiter(separator).build();
        let mut splitter = Self { layout, csv, numbered: false };
        let mut firsts = Vec::new();
        for line in sample.split(['\n', '\r']) {
            let mut values = Vec::new();
            splitter.split(line, |_, value| values.push(value.trim().parse::<u64>().ok()));
            // A header of column numbers has no row number.
            if values.len() > 2 && values[1..].iter().flatten().all(|&value| value <= 1) {
                firsts.extend(values[0]);
            }
        }
        splitter.numbered = counts_up(&firsts);
        splitter
    }

    /// Calls `take` with each value, and the byte at which it begins.
    pub(super) fn split(&mut self, line: &str, mut take: impl FnMut(usize, &str)) {
        let mut skip = self.numbered;
        let mut take = |at, value: &str| {
            if !std::mem::take(&mut skip) {
                take(at, value);
            }
        };
        // Rows printed by a program come in brackets.
        let inner = line
            .trim_start()
            .strip_prefix('[')
            .map_or(line, |inner| inner.trim_start_matches('[').trim_end_matches([']', ',', ' ']));
        let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
        match self.layout {
            Layout::Spaced(parity) => {
                for (column, (at, character)) in line.char_indices().enumerate() {
                    if column % 2 == parity {
                        take(at, &line[at..at + character.len_utf8()]);
                    } else if character != ' ' {
                        take(at, &format!("{character} in a gap between cells"));
                    }
                }
            }
            Layout::Fields(_) => {
                self.csv.reset();
                let (mut value, mut at) = (vec![0; inner.len() + 1], 0);
                loop {
                    let rest = &inner.as_bytes()[at..];
                    let (result, read, written) = self.csv.read_field(rest, &mut value);
                    take(offset(inner) + at, &String::from_utf8_lossy(&value[..written]));
                    at += read;
                    if result != (ReadFieldResult::Field { record_end: false }) {
                        return;
                    }
                }
            }
            _ => inner.split_whitespace().for_each(|word| take(offset(word), word)),
        }
    }
}

/// Whether these are three or more numbers of rows or columns.
pub(super) fn counts_up(numbers: &[u64]) -> bool {
    numbers.len() >= 3 && numbers[0] <= 1 && (numbers[0]..).zip(numbers).all(|(a, &b)| a == b)
}
