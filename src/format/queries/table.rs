//! The rows of a table of queries or of cells, and the header that may name its columns.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::lines::Line;
use crate::Point;
use crate::format::Frame;

pub(super) const COLUMNS: &str = "start_x,start_y,exit_x,exit_y";
/// What may part the fields, besides spaces.
pub(super) const SEPARATORS: [u8; 4] = *b"\t;,|";

/// The start and the exit, or what is wrong with the row.
pub(super) type Ends = Result<[Point; 2], String>;

pub(super) type Value<'a> = Cow<'a, str>;

pub(super) fn parts_words(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '(' | ')' | '[' | ']')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(parts_words).filter(|word| !word.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

pub(super) fn is_separator(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| SEPARATORS.contains(&byte))
}

/// Whether the line holds nothing: Excel may name the separator on the first, and Markdown fences a table.
pub(super) fn is_filler(line: &Line) -> bool {
    let is_mark =
        |first: &str| line.number == 1 && first.starts_with("sep=") || first.starts_with("```");
    words(&line.text).next().is_none_or(is_mark)
}

/// The values in a row that has no header, which should be those of `columns`. Among metres that
/// semicolons or tabs part, a comma is a decimal one.
pub(super) fn bare_values<'a, const N: usize>(
    text: &'a str,
    in_metres: bool,
    columns: &str,
) -> Result<[Value<'a>; N], String> {
    fn exactly<'a, const N: usize>(
        mut values: impl Iterator<Item = &'a str>,
    ) -> Option<[Value<'a>; N]> {
        let taken: [&str; N] = std::array::from_fn(|_| values.next().unwrap_or_default());
        (!taken[N - 1].is_empty() && values.next().is_none()).then(|| taken.map(Value::from))
    }
    let mut bracketed = text.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    if let Some(number) = bracketed.find(|&inside| in_metres && is_number(inside)) {
        return Err(format!("({number:.40}) may be negative: write it with a minus sign, or bare"));
    }
    let fields = text.split([';', '\t']).map(|field| field.trim_matches(parts_words));
    let with_commas = in_metres.then(|| exactly(fields.filter(|field| !field.is_empty())));
    with_commas.flatten().or_else(|| exactly(words(text))).ok_or_else(|| {
        format!("found {} values, and need the {N} of {columns}", words(text).count())
    })
}

/// The cell for an X and a Y, which with a frame are in metres.
pub(super) fn cell([x, y]: &[Value; 2], frame: Option<&Frame>) -> Result<Point, String> {
    match frame {
        Some(frame) => frame.cell([metres(x)?, metres(y)?]).map_err(|error| error.to_string()),
        None => Ok(Point::new(number(x)?, number(y)?)),
    }
}

/// The cells for the values of [`COLUMNS`].
pub(super) fn ends_in([a, b, c, d]: [Value; 4], frame: Option<&Frame>) -> Ends {
    Ok([cell(&[a, b], frame)?, cell(&[c, d], frame)?])
}

pub(super) fn ends([a, b, c, d]: [&str; 4]) -> Ends {
    Ok([Point::new(number(a)?, number(b)?), Point::new(number(c)?, number(d)?)])
}

fn metres(word: &str) -> Result<f64, String> {
    let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse());
    let number = number.ok().filter(|number: &f64| number.is_finite());
    let shown = &word[..word.floor_char_boundary(40)];
    number.ok_or_else(|| format!("found {shown:?}, and need a number of metres"))
}

/// Programs write whole numbers as `3.0` or `3e+00` too. `3.000` may be three thousand.
pub(super) fn number(word: &str) -> Result<u64, String> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e15).contains(number);
    let number = word.parse().ok().filter(is_whole).filter(|_| !word.ends_with(".000"));
    let bad = || {
        // Many rows are held at once, each with its fault.
        let shown = &word[..word.floor_char_boundary(40)];
        format!("found {shown:?}, and need a plain whole number from 0")
    };
    number.map(|number| number as u64).ok_or_else(bad)
}

/// Whether the line may name the columns, where `parts` says what parts them.
pub(super) fn may_be_header(text: &str, parts: impl Fn(char) -> bool) -> bool {
    let names = text.split(parts).filter(|name| name.contains(char::is_alphabetic));
    names.count() >= 4 && !words(text).any(is_number)
}

/// Whether the line speaks of rows and columns, and so may give the row first.
pub(super) fn speaks_of_axes(text: &str) -> bool {
    let text = text.to_lowercase();
    let says = |axis| text.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(axis));
    says("row") && says("col")
}

/// Whether the line is prose, and not a query with a fault.
pub(super) fn is_title(text: &str) -> bool {
    let fields = text.split(is_separator).filter(|field| words(field).next().is_some()).count();
    let numbers = words(text).filter(|word| is_number(word)).count();
    let others = words(text).count() - numbers;
    let first_field = text.split(is_separator).next().unwrap_or_default();
    let opens_with_words = words(first_field).any(|word| !is_number(word));
    let may_be_prose = fields == 1 || fields < 4 && opens_with_words;
    may_be_prose && (others > numbers || others == 1 && numbers == 1)
}

/// A line that names the columns of a table, of which `N` are wanted.
pub(super) struct Header<const N: usize> {
    fields: Fields,
    /// Where each of those is.
    places: [usize; N],
    count: usize,
}

impl Header<4> {
    /// The header of a table of queries, which names [`COLUMNS`].
    pub(super) fn parse(text: &str) -> Option<Self> {
        // Spares lines of numbers, since a reader is slow to make.
        text.matches(['x', 'X', 'c', 'C']).nth(1)?;
        let parse = |numbers| Self::naming(text, |name| role(name, numbers));
        parse(["0", "1"]).or_else(|| parse(["1", "2"]))
    }
}

impl Header<2> {
    /// The header of a list of cells, which names X and Y, perhaps with a unit as in `x (m)`.
    pub(super) fn of_cells(text: &str) -> Option<Self> {
        Self::naming(text, |name| {
            let name = plain(name);
            let name = [&name[..], name.strip_suffix('m').unwrap_or_default()];
            AXES.iter().position(|axis| name.iter().any(|name| axis.contains(name)))
        })
    }
}

impl<const N: usize> Header<N> {
    /// The header, if some separator parts it so that each role is named exactly once.
    fn naming(text: &str, role: impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let separators = SEPARATORS.into_iter().chain([b' ']);
        separators.filter(|&separator| text.contains(char::from(separator))).find_map(|separator| {
            let mut fields = Fields::new(separator);
            let (mut places, mut times, mut count) = ([0; N], [0; N], 0);
            fields.each(text, |place, name| {
                count += 1;
                if let Some(role) = role(name) {
                    places[role] = place;
                    times[role] += 1;
                }
            });
            (times == [1; N]).then_some(Self { fields, places, count })
        })
    }

    pub(super) fn separator(&self) -> u8 {
        self.fields.separator
    }

    /// The wanted values of a row.
    pub(super) fn values<'a>(&mut self, text: &'a str) -> Result<[Value<'a>; N], String> {
        let (mut values, mut used) = ([const { Value::Borrowed("") }; N], 0);
        self.fields.each(text, |place, field| {
            if !field.is_empty() {
                used = place + 1;
            }
            if let Some(role) = self.places.iter().position(|&wanted| wanted == place) {
                values[role] = field.to_owned().into();
            }
        });
        // Where a run of spaces parts the fields, a blank one would shift the rest.
        let may_be_shifted = used < self.count && self.separator() == b' ' && text.contains("  ");
        if used > self.count || may_be_shifted || self.places.iter().any(|&place| place >= used) {
            return Err(format!("found {used} values under {} names", self.count));
        }
        Ok(values)
    }
}

/// Parts rows into their fields.
struct Fields {
    csv: Box<Reader>,
    separator: u8,
    field: Vec<u8>,
}

impl Fields {
    fn new(separator: u8) -> Self {
        let csv = Box::new(ReaderBuilder::new().delimiter(separator).build());
        Self { csv, separator, field: Vec::new() }
    }

    /// Shows each field with its place.
    fn each(&mut self, text: &str, mut show: impl FnMut(usize, &str)) {
        self.csv.reset();
        self.field.resize(self.field.len().max(text.len() + 1), 0);
        let mut rest = text.as_bytes();
        for place in 0.. {
            if self.separator == b' ' {
                rest = rest.trim_ascii_start();
                if rest.is_empty() {
                    return;
                }
            }
            let (result, read, written) = self.csv.read_field(rest, &mut self.field);
            show(place, String::from_utf8_lossy(&self.field[..written]).trim().trim_matches('"'));
            rest = &rest[read..];
            if result != (ReadFieldResult::Field { record_end: false }) {
                return;
            }
        }
    }
}

const AXES: [&[&str]; 2] = [&["x", "col", "column"], &["y", "row"]];

/// Only the letters and digits of a name, in lower case.
fn plain(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase()
}

/// Which of [`COLUMNS`] a name such as `start_x`, `Goal Row` or `y1` stands for, where the start
/// and the exit have these `numbers`.
fn role(name: &str, numbers: [&str; 2]) -> Option<usize> {
    const ENDS: [&[&str]; 2] =
        [&["start", "from", "source", "s"], &["exit", "goal", "end", "to", "target", "g"]];
    let name = plain(name);
    (0..4).find(|role| {
        let rests = AXES[role % 2]
            .iter()
            .flat_map(|axis| [name.strip_suffix(axis), name.strip_prefix(axis)]);
        rests.flatten().any(|end| ENDS[role / 2].contains(&end) || end == numbers[role / 2])
    })
}
