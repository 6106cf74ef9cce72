//! The rows of a table of queries, and the header that may name its columns.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::Point;
use crate::format::Frame;

pub(super) const COLUMNS: &str = "start_x,start_y,exit_x,exit_y";
/// What may part the fields, besides spaces.
pub(super) const SEPARATORS: [u8; 4] = *b"\t;,|";

/// The start and the exit, or what is wrong with the row.
pub(super) type Ends = Result<[Point; 2], String>;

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

/// A row of a table that has no header.
pub(super) fn bare_ends(text: &str, frame: Option<&Frame>) -> Ends {
    let mut rest = words(text);
    match std::array::from_fn(|_| rest.next()) {
        [Some(a), Some(b), Some(c), Some(d), None] => match frame {
            Some(frame) => world_ends([a, b, c, d].map(metres), frame),
            None => ends([a, b, c, d]),
        },
        _ => Err(format!("found {} values, and need the 4 of {COLUMNS}", words(text).count())),
    }
}

pub(super) fn ends([a, b, c, d]: [&str; 4]) -> Ends {
    Ok([Point::new(number(a)?, number(b)?), Point::new(number(c)?, number(d)?)])
}

fn world_ends([a, b, c, d]: [Result<f64, String>; 4], frame: &Frame) -> Ends {
    let cell = |point| frame.cell(point).map_err(|error| error.to_string());
    Ok([cell([a?, b?])?, cell([c?, d?])?])
}

fn metres(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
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

/// A line that names the columns of a table.
pub(super) struct Header {
    fields: Fields,
    /// Where each of [`COLUMNS`] is.
    places: [usize; 4],
    count: usize,
}

impl Header {
    pub(super) fn parse(text: &str) -> Option<Self> {
        // Spares lines of numbers, since a reader is slow to make.
        text.matches(['x', 'X', 'c', 'C']).nth(1)?;
        let separators = SEPARATORS.into_iter().chain([b' ']);
        let mut present = separators.filter(|&separator| text.contains(char::from(separator)));
        present.find_map(|separator| {
            let parse = |numbers| Self::parted(text, separator, numbers);
            parse(["0", "1"]).or_else(|| parse(["1", "2"]))
        })
    }

    /// The header, if each of [`COLUMNS`] is named exactly once.
    fn parted(text: &str, separator: u8, numbers: [&str; 2]) -> Option<Self> {
        let mut fields = Fields::new(separator);
        let (mut places, mut times) = ([0; 4], [0; 4]);
        let mut count = 0;
        fields.each(text, |place, name| {
            count += 1;
            if let Some(role) = role(name, numbers) {
                places[role] = place;
                times[role] += 1;
            }
        });
        (times == [1; 4]).then_some(Self { fields, places, count })
    }

    pub(super) fn separator(&self) -> u8 {
        self.fields.separator
    }

    pub(super) fn ends(&mut self, text: &str, frame: Option<&Frame>) -> Ends {
        let mut values = [const { Ok(0) }; 4];
        let mut points = [const { Ok(0.0) }; 4];
        let mut used = 0;
        self.fields.each(text, |place, field| {
            if !field.is_empty() {
                used = place + 1;
            }
            if let Some(role) = self.places.iter().position(|&wanted| wanted == place) {
                match frame {
                    Some(_) => points[role] = metres(field),
                    None => values[role] = number(field),
                }
            }
        });
        // Where a run of spaces parts the fields, a blank one would shift the rest.
        let may_be_shifted = used < self.count && self.separator() == b' ' && text.contains("  ");
        if used > self.count || may_be_shifted || self.places.iter().any(|&place| place >= used) {
            return Err(format!("found {used} values under {} names", self.count));
        }
        if let Some(frame) = frame {
            return world_ends(points, frame);
        }
        let [a, b, c, d] = values;
        Ok([Point::new(a?, b?), Point::new(c?, d?)])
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

/// Which of [`COLUMNS`] a name such as `start_x`, `Goal Row` or `y1` stands for, where the start
/// and the exit have these `numbers`.
fn role(name: &str, numbers: [&str; 2]) -> Option<usize> {
    const ENDS: [&[&str]; 2] =
        [&["start", "from", "source", "s"], &["exit", "goal", "end", "to", "target", "g"]];
    const AXES: [&[&str]; 2] = [&["x", "col", "column"], &["y", "row"]];
    let name = name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    (0..4).find(|role| {
        let rests = AXES[role % 2]
            .iter()
            .flat_map(|axis| [name.strip_suffix(axis), name.strip_prefix(axis)]);
        rests.flatten().any(|end| ENDS[role / 2].contains(&end) || end == numbers[role / 2])
    })
}
