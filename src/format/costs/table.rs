//! Costs as rows of text: separated numbers, or a digit a cell. The first lines tell the
//! [`Spelling`], one pass finds the table's size and its labels, and another reads it.

use std::collections::HashSet;

use super::lines::{Lines, Numbers, number, quoted};
use super::{Priced, Shape};
use crate::format::image::Input;
use crate::format::{Format, ReadError, ReadOptions};

/// How much of the text the spelling is told from.
const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Separated(char),
    Spaced,
    /// One digit a cell, or `#` for a wall.
    Digits,
}

impl Spelling {
    fn of(row: &str) -> Self {
        let is_separator = |&mark: &char| row.split('"').step_by(2).any(|part| part.contains(mark));
        match ['\t', ';', '|', ','].into_iter().find(is_separator) {
            Some(mark) => Self::Separated(mark),
            None if row.bytes().all(|byte| byte.is_ascii_digit() || byte == b'#') => Self::Digits,
            None if row.contains(' ') || number(row).is_some() => Self::Spaced,
            None => Self::Digits,
        }
    }

    /// A line's values, without their quotes, and without the empty ones at its end.
    fn values(self, line: &str) -> impl Iterator<Item = &str> {
        let parts = move |c: char| match self {
            Self::Separated(mark) => c == mark,
            _ => c.is_whitespace(),
        };
        let mut rest = line.trim_end_matches(|c: char| parts(c) || c.is_whitespace());
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            if self == Self::Digits {
                let digit;
                (digit, rest) = rest.split_at(first.len_utf8());
                return Some(digit);
            }
            if self == Self::Spaced {
                rest = rest.trim_start();
            }
            let mut is_quoted = false;
            let ends = |c| {
                is_quoted ^= c == '"';
                !is_quoted && parts(c)
            };
            let value;
            (value, rest) = rest.split_once(ends).unwrap_or((rest, ""));
            Some(value.trim().trim_matches('"').trim())
        })
    }
}

/// What a line above the first row is.
#[derive(Clone, Copy, PartialEq)]
enum Above {
    Title,
    /// A name for each column.
    Names,
    /// A name or a number for each column but the first, which holds the rows' labels.
    Labels {
        are_numbers: bool,
    },
    /// Nothing but separators.
    Blank,
}

struct Table {
    spelling: Spelling,
    /// The values in a line, with any label.
    values: usize,
    /// The number of the line that is the first row.
    first_line: u64,
    rows: u64,
    has_labels: bool,
    /// The lines of text above the first row.
    skipped: u64,
}

pub(super) fn read(input: &mut dyn Input, options: &ReadOptions) -> Result<Priced, ReadError> {
    let typical = typical_row(input)?;
    let table = Table::survey(&typical, &mut Lines::new(input)?)?;
    let Table { spelling, has_labels, .. } = table;
    let width = table.values - usize::from(has_labels);
    let shape =
        Shape::new(width as u64, table.rows, if spelling == Spelling::Digits { 1 } else { 8 });
    shape.admit(options)?;

    let mut lines = Lines::new(input)?;
    let mut numbers = match spelling {
        Spelling::Separated(';' | '\t') => Numbers::doubting_points(),
        _ => Numbers::default(),
    };
    let mut priced = shape.grid(Format::Text, options, &mut |_, row| {
        while lines.advance()? && lines.number < table.first_line {}
        let mut values = spelling.values(&lines.text).skip(has_labels.into());
        let mut count = 0;
        for (cost, value) in row.iter_mut().zip(&mut values) {
            *cost = match (spelling, value.as_bytes()) {
                (_, &[digit @ b'0'..=b'9']) => {
                    numbers.note_whole();
                    f64::from(digit - b'0')
                }
                (Spelling::Digits, b"#") => f64::INFINITY,
                (Spelling::Digits, _) => {
                    return Err(lines.fault(format!("{} is not a digit, nor # for a wall", quoted(value))));
                }
                _ => numbers.read(value, lines.number)?,
            };
            count += 1;
        }
        match count + values.count() {
            count if count == width => Ok(()),
            count => Err(lines.fault(format!(
                "this row has {count} values, and another has {width}: give each cell a cost, or inf for a wall"
            ))),
        }
    })?;
    numbers.finish()?;
    priced.how = table.description();
    Ok(priced)
}

/// One of the first lines that is surely a row.
fn typical_row(input: &mut dyn Input) -> Result<String, ReadError> {
    let (mut lines, mut sample, mut bytes) = (Lines::new(input)?, Vec::new(), 0);
    while (sample.len() < 3 || sample.len() < SAMPLE_LINES && bytes < SAMPLE_BYTES)
        && lines.advance()?
    {
        if lines.text.starts_with(['[', '{']) {
            return Err(
                lines.fault("costs are not read from JSON or rows in brackets: save CSV or .npy")
            );
        }
        if lines.text.contains(|c: char| c.is_ascii_digit()) {
            bytes += lines.text.len();
            sample.push(std::mem::take(&mut lines.text));
        }
    }
    let is_numeric = |line: &String| {
        let mut words = line.split(|c: char| !c.is_alphabetic() && c != '/');
        words.all(|word| matches!(word, "" | "e" | "E") || number(word).is_some())
    };
    if sample.iter().any(is_numeric) {
        sample.retain(is_numeric);
    }
    if sample.is_empty() {
        return Err(super::no_costs("this text has no numbers"));
    }
    Ok(sample.swap_remove(sample.len() / 2))
}

impl Table {
    fn survey(typical: &str, lines: &mut Lines) -> Result<Self, ReadError> {
        let spelling = Spelling::of(typical);
        let values = spelling.values(typical).count();
        let mut table =
            Self { spelling, values, first_line: 0, rows: 0, has_labels: false, skipped: 0 };
        let header = table.pass_titles(lines)?;
        table.first_line = lines.number;

        // The first two rows and the first two columns, as they may be labels.
        let (mut across, mut down) = ([Count::default(); 2], [Count::default(); 2]);
        let mut blank = None;
        loop {
            let row = || spelling.values(&lines.text);
            if row().next().is_none() || lines.text == "```" {
                blank.get_or_insert(lines.number);
            } else if let Some(line) = blank {
                return Err(empty_row(line));
            } else {
                if let Some(count) = across.get_mut(table.rows as usize) {
                    row().for_each(|value| count.take(value));
                }
                down.iter_mut().zip(row()).for_each(|(count, value)| count.take(value));
                table.rows += 1;
            }
            if !lines.advance()? {
                break;
            }
        }

        let doubt = |what: &str, first: u64| {
            Err(ReadError::invalid(format!(
                "the first {what} counts up from {first}, and may be labels or costs: \
                 remove it, or if it is costs, write its first value as {first}.0"
            ))
            .on_line(table.first_line))
        };
        match (header, Count::labels(across), Count::labels(down)) {
            _ if spelling == Spelling::Digits => {}
            (Some((Above::Labels { are_numbers: true }, line)), ..) if !down[0].is_index() => {
                let why = "the first value is empty, but the rows below are not numbered: \
                           remove a header, or write inf for a wall";
                return Err(ReadError::invalid(why).on_line(line));
            }
            (Some((Above::Labels { .. }, _)), ..) => table.has_labels = true,
            (None, Some(first), _) => return doubt("row", first),
            (.., Some(first)) => return doubt("column", first),
            _ => {}
        }
        Ok(table)
    }

    /// Goes to the first row. Gives the header, if there is one, with its line.
    fn pass_titles(&mut self, lines: &mut Lines) -> Result<Option<(Above, u64)>, ReadError> {
        let (mut header, mut blank, mut last) = (None, None, None);
        while lines.advance()? {
            let Some(above) = self.above(&lines.text) else {
                // Only below a title is an empty row surely no part of the table.
                return match blank {
                    Some(line) if last != Some(Above::Title) => Err(empty_row(line)),
                    _ => Ok(header),
                };
            };
            if above == Above::Blank {
                blank.get_or_insert(lines.number);
                continue;
            }
            if above != Above::Title {
                header = Some((above, lines.number));
            }
            (blank, last) = (None, Some(above));
            self.skipped += 1;
        }
        Err(super::no_costs("this text has no row of numbers"))
    }

    /// None for a row. In doubt a line is a row, and so an error if it is not one.
    fn above(&self, line: &str) -> Option<Above> {
        let letters = line.chars().filter(|c| c.is_alphabetic());
        let has_word = letters.clone().any(|letter| Some(letter) != letters.clone().next());
        let is_rule = ["---", "===", "```"].iter().any(|rule| line.contains(rule))
            && !line.contains(|c: char| c.is_ascii_digit());
        if is_rule || has_word && (line.starts_with("# ") || line.starts_with("//")) {
            return Some(Above::Title);
        }
        if self.spelling == Spelling::Digits {
            return (has_word && 2 * letters.count() > line.len()).then_some(Above::Title);
        }
        let values = || self.spelling.values(line);
        let Some(first) = values().next() else { return Some(Above::Blank) };
        let is_name = |value: &str| value.contains(char::is_alphabetic) && number(value).is_none();
        // A row of `x` is somebody's wall.
        let are_names = |skip| {
            let mut seen = HashSet::new();
            values().skip(skip).all(|value| is_name(value) && seen.insert(value))
        };
        if values().count() != self.values {
            let begins_with_name = values().find(|value| !value.is_empty()).is_some_and(is_name);
            return (has_word && begins_with_name).then_some(Above::Title);
        }
        if !first.is_empty() {
            return are_names(0).then_some(Above::Names);
        }
        let mut count = Count::default();
        values().skip(1).for_each(|value| count.take(value));
        (count.is_index() || are_names(1))
            .then_some(Above::Labels { are_numbers: count.is_index() })
    }

    fn description(&self) -> String {
        let mut how = match self.spelling {
            Spelling::Separated(mark) => format!("; values are separated by {mark:?}"),
            Spelling::Spaced => "; values are separated by spaces".into(),
            Spelling::Digits => "; each digit is a cell, and '#' is infinite".into(),
        };
        match self.skipped {
            0 => {}
            1 => how += "; skipped 1 line above the rows",
            lines => how += &format!("; skipped {lines} lines above the rows"),
        }
        if self.has_labels {
            how += "; skipped a column of labels";
        }
        how
    }
}

fn empty_row(line: u64) -> ReadError {
    ReadError::invalid("this row is empty: remove it, or write inf for each wall").on_line(line)
}

/// Follows some values for as long as they are integers that each add 1.
#[derive(Clone, Copy, Default)]
struct Count {
    first: u64,
    length: u64,
    is_broken: bool,
}

impl Count {
    fn take(&mut self, value: &str) {
        match value.parse::<u32>().map(u64::from) {
            Ok(first) if self.length == 0 => self.first = first,
            next => self.is_broken |= next != Ok(self.first + self.length),
        }
        self.length += 1;
    }

    fn counts_up(self) -> bool {
        self.length > 0 && !self.is_broken
    }

    fn is_index(self) -> bool {
        self.counts_up() && self.first <= 1
    }

    /// The number from which a row or a column counts, if it may be labels. It is costs if it is
    /// short, or if it counts from 1 and the next one counts up too.
    fn labels([edge, next]: [Self; 2]) -> Option<u64> {
        let is_slope = edge.first == 1 && next.counts_up();
        let may_be = edge.is_index() && edge.length >= 3 && next.length > 0 && !is_slope;
        may_be.then_some(edge.first)
    }
}

/// Whether the first lines of a text that is no maze hold numbers that no maze has.
pub(in crate::format) fn has_many_values(sample: &str) -> bool {
    let (mut values, mut others) = (0, 0);
    for line in sample.split(['\n', '\r']).map(str::trim) {
        let row: Option<Vec<f64>> = Spelling::of(line)
            .values(line)
            .filter(|value| !matches!(*value, "" | "#"))
            .map(number)
            .collect();
        let row = row.unwrap_or_default();
        values += row.len();
        others += row.iter().filter(|&&value| value != 0.0 && value != 1.0).count();
    }
    others > 2 && 20 * others > values
}
