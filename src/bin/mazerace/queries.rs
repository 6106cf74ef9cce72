//! Files of queries: Moving AI scenarios, and tables of pairs. Each line stands alone, so a bad one
//! costs no other.

use std::io::Read;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mazerace::Point;

use crate::Result;

const COLUMNS: &str = "start_x,start_y,exit_x,exit_y";

pub struct Queries {
    pub rows: Vec<Row>,
    is_scenario: bool,
}

impl Queries {
    /// What the user should know of how the file was read.
    pub fn note(&self) -> Option<&'static str> {
        let numbered_columns = Ok([Point::new(0, 1), Point::new(2, 3)]);
        match &self.rows[..] {
            _ if self.is_scenario => {
                Some("steps are 4-connected; the .scen file's own lengths assume diagonal moves")
            }
            [first, _, ..] if first.line == 1 && first.ends == numbered_columns => {
                Some("line 1 is taken as a query, though it may be the columns' numbers")
            }
            _ => None,
        }
    }
}

pub struct Row {
    /// From 1.
    pub line: usize,
    /// The start and the exit, or what is wrong with the line.
    pub ends: Result<[Point; 2], String>,
    /// The width and height of the map that a scenario was made for.
    pub size: Option<[u64; 2]>,
}

pub fn read(input: impl Read) -> Result<Queries> {
    let mut bytes = Vec::new();
    let mut decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    decoded.read_to_end(&mut bytes)?;
    if bytes.contains(&0) {
        return Err(format!("this is not text: give a .scen file, or a CSV of {COLUMNS}").into());
    }
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    let (mut rows, mut is_scenario, mut header) = (Vec::new(), false, None);
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let words: Vec<&str> = text.split(parts_words).filter(|word| !word.is_empty()).collect();
        let Some(first) = words.first() else { continue };
        // NumPy writes a header as a comment.
        if !is_scenario && let Some(found) = Header::parse(text.trim_start_matches(['#', ' '])) {
            header = Some(found);
            continue;
        }
        // Excel may name the separator on the first line.
        if *first == "#" && !is_header(text) || line == 1 && first.starts_with("sep=") {
            continue;
        }
        if words.len() == 2 && first.eq_ignore_ascii_case("version") {
            is_scenario = true;
            continue;
        }
        let (ends, size) = match &mut header {
            _ if is_scenario => match scenario(&words) {
                Ok((ends, size)) => (Ok(ends), Some(size)),
                Err(why) => (Err(why), None),
            },
            Some(header) => (header.ends(text), None),
            // To pass over names that are not understood could swap X and Y.
            None if is_header(text) && rows.iter().all(|row: &Row| row.ends.is_err()) => {
                let advice = format!("name them {COLUMNS}, where X is the column");
                return Err(format!("line {line}: cannot tell the columns: {advice}").into());
            }
            None => (ends(&words), None),
        };
        rows.push(Row { line, ends, size });
    }
    if rows.is_empty() {
        return Err(format!("there are no queries: write a line of {COLUMNS} for each").into());
    }
    Ok(Queries { rows, is_scenario })
}

fn parts_words(character: char) -> bool {
    character.is_whitespace() || ",;\"()[]".contains(character)
}

fn is_header(text: &str) -> bool {
    let names = text.split([',', ';', '\t']).filter(|name| name.contains(char::is_alphabetic));
    names.count() >= 4 && !text.split(parts_words).any(|word| word.parse::<f64>().is_ok())
}

/// The map's name may hold spaces, so the fields are counted from the end.
fn scenario(words: &[&str]) -> Result<([Point; 2], [u64; 2]), String> {
    match words {
        [_bucket, _map, .., width, height, a, b, c, d, _length] => {
            Ok((ends(&[a, b, c, d])?, [number(width)?, number(height)?]))
        }
        _ => Err(format!("found {} values, and a scenario has 9", words.len())),
    }
}

fn ends(words: &[&str]) -> Result<[Point; 2], String> {
    let &[a, b, c, d] = words else {
        return Err(format!("found {} values, and need the 4 of {COLUMNS}", words.len()));
    };
    Ok([Point::new(number(a)?, number(b)?), Point::new(number(c)?, number(d)?)])
}

/// Programs write whole numbers as `3.0` or `3e+00` too. `3.000` may be three thousand.
fn number(word: &str) -> Result<u64, String> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e15).contains(number);
    let number = word.parse().ok().filter(is_whole).filter(|_| !word.ends_with(".000"));
    let bad = || format!("found {word:?}, and need a plain whole number from 0");
    number.map(|number| number as u64).ok_or_else(bad)
}

/// A line that names the columns of a table.
struct Header {
    csv: Box<Reader>,
    /// Where each of [`COLUMNS`] is.
    places: [usize; 4],
    count: usize,
}

impl Header {
    fn parse(text: &str) -> Option<Self> {
        // Spares lines of numbers, since a reader is slow to make.
        if text.matches(['x', 'X', 'c', 'C']).count() < 2 {
            return None;
        }
        let separator =
            [b'\t', b';', b',', b' '].into_iter().find(|&b| text.contains(b as char))?;
        let mut csv = Box::new(ReaderBuilder::new().delimiter(separator).build());
        let names = fields(&mut csv, text);
        let places = [["0", "1"], ["1", "2"]].into_iter().find_map(|numbers| {
            let roles: Vec<_> = names.iter().map(|name| role(name, numbers)).collect();
            let only = |wanted| {
                let mut places = (0..roles.len()).filter(|&place| roles[place] == Some(wanted));
                places.next().filter(|_| places.next().is_none())
            };
            Some([only(0)?, only(1)?, only(2)?, only(3)?])
        })?;
        Some(Self { csv, places, count: names.len() })
    }

    fn ends(&mut self, text: &str) -> Result<[Point; 2], String> {
        let fields = fields(&mut self.csv, text);
        let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        if used > self.count || self.places.iter().any(|&place| place >= used) {
            return Err(format!("found {used} values under {} names", self.count));
        }
        ends(&self.places.map(|place| fields[place].as_str()))
    }
}

fn fields(csv: &mut Reader, text: &str) -> Vec<String> {
    csv.reset();
    let (mut rest, mut field, mut fields) = (text.as_bytes(), vec![0; text.len() + 1], Vec::new());
    loop {
        let (result, read, written) = csv.read_field(rest, &mut field);
        let value = String::from_utf8_lossy(&field[..written]);
        fields.push(value.trim().trim_matches('"').to_owned());
        rest = &rest[read..];
        if result != (ReadFieldResult::Field { record_end: false }) {
            return fields;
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
