//! Rows whose cells are separated, brought down to one character a cell.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::dialect::Dialect;
use super::kinds::{Kind, Layout};

/// How spreadsheets and programs write 1 and 0 as truth values.
pub(super) const TRUTHS: [(&str, char); 6] =
    [("TRUE", '1'), ("True", '1'), ("true", '1'), ("FALSE", '0'), ("False", '0'), ("false", '0')];

/// Stands for a value that is no cell. No legend has it, since it ends lines.
pub(super) const NO_CELL: char = '\n';

/// No number needs more bytes than this.
const LONGEST_VALUE: usize = 100;

/// The cell that a value spells. A blank is a space.
pub(super) fn cell(value: &str) -> char {
    let value = value.trim();
    let mut characters = value.chars();
    match (characters.next(), characters.next()) {
        (None, _) => ' ',
        (Some(only), None) => only,
        (Some(quote @ ('\'' | '"')), Some(only)) if characters.clone().eq([quote]) => only,
        _ if value.len() > LONGEST_VALUE => NO_CELL,
        // "01" is two cells run together rather than a number.
        _ if value.bytes().all(|byte| byte.is_ascii_digit()) => NO_CELL,
        _ => match value.replace(',', ".").parse() {
            Ok(number) => digit(number),
            Err(_) => TRUTHS.iter().find(|(word, _)| *word == value).map_or(NO_CELL, |t| t.1),
        },
    }
}

fn digit(number: f64) -> char {
    (b'0'..=b'9').find(|digit| f64::from(digit - b'0') == number).map_or(NO_CELL, char::from)
}

pub(super) struct Splitter {
    layout: Layout,
    csv: Reader,
    /// Whether each row begins with its number, as pandas and R write them.
    pub(super) numbered: bool,
    /// Whether a bar stands at each end of a row, as in a printed table.
    barred: bool,
    /// Whether this is a sheet whose blank values are cells, even at its edges.
    pub(super) blanks_are_cells: bool,
}

impl Splitter {
    pub(super) fn new(dialect: &Dialect, sample: &str) -> Self {
        let layout = dialect.layout;
        let separator = if let Layout::Fields(separator) = layout { separator } else { b',' };
        let csv = ReaderBuilder::new().delimiter(separator).build();
        let lines: Vec<&str> = sample.split(['\n', '\r']).filter(|line| !line.is_empty()).collect();
        // A table pads its cells, which tells its outer bars from blank columns.
        let mut rows = lines.iter().filter(|line| line.contains('|'));
        let barred = separator == b'|'
            && sample.contains("| ")
            && rows.all(|row| row.starts_with('|') && !row.contains("||"));
        let mut splitter = Self { layout, csv, numbered: false, barred, blanks_are_cells: false };
        splitter.numbered = splitter.are_numbered(&lines);
        splitter.blanks_are_cells =
            matches!(layout, Layout::Fields(_)) && splitter.have_open_blanks(&lines, dialect);
        splitter
    }

    fn are_numbered(&mut self, lines: &[&str]) -> bool {
        let (mut firsts, mut headed) = (Vec::new(), false);
        for line in lines {
            let (mut numbers, mut cells) = (Vec::new(), Vec::new());
            self.split(line, |_, value| {
                numbers.push(value.trim().parse().unwrap_or(f64::NAN));
                cells.push(cell(value));
            });
            let ([first, numbers @ ..], [_, cells @ ..]) = (&numbers[..], &cells[..]) else {
                continue;
            };
            let is_row = cells.len() > 1
                && !counts_up(numbers)
                && !cells.iter().any(|&cell| matches!(cell, NO_CELL | '4'..='9'));
            if first.is_nan() && firsts.is_empty() {
                headed = true;
            } else if is_row && (!first.is_nan() || cells.iter().any(|&cell| cell != ' ')) {
                firsts.push(*first);
            }
        }
        // With no header, a column of 0, 1 and 2 is an open cell, a wall and the start.
        counts_up(&firsts) && (headed || firsts != [0.0, 1.0, 2.0])
    }

    /// Blanks are cells if nothing else is open, or if they stand among the cells of a row. Among
    /// zeros and ones they are missing values, unless the user says otherwise.
    fn have_open_blanks(&mut self, lines: &[&str], Dialect { legend, kind, .. }: &Dialect) -> bool {
        let (mut drawn_open, mut holed) = (false, false);
        for line in lines {
            let mut cells = String::new();
            self.split(line, |_, value| cells.push(cell(value)));
            // The numbers of the first four columns are all cells of a matrix.
            let is_header = cells.starts_with("012");
            if !is_header && cells.chars().all(|cell| legend.meaning(cell).is_some()) {
                drawn_open |= cells.contains(|cell| cell != ' ' && legend.open.contains(cell));
                holed |= cells.trim().contains(' ');
            }
        }
        !drawn_open || legend.has(' ') || (holed && *kind != Kind::Matrix)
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
        let mut inner = line.trim_start().strip_prefix(['[', '{']).map_or(line, |inner| {
            inner.trim_start_matches(['[', '{']).trim_end_matches([']', '}', ',', ';', ' '])
        });
        if self.barred {
            inner = inner.strip_prefix('|').unwrap_or(inner);
            inner = inner.trim_end().strip_suffix('|').unwrap_or(inner);
        }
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
pub(super) fn counts_up(numbers: &[f64]) -> bool {
    matches!(numbers, [0.0 | 1.0, _, _, ..]) && numbers.is_sorted_by(|a, b| a + 1.0 == *b)
}
