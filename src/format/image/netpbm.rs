//! PBM, PGM and PPM: a short text header, then rows of samples, plain (as text) or binary.

use std::io::{BufRead, ErrorKind, Read, Take};

use npyz::TypeChar;

use super::raster::{self, Raster, Rgba, Rows};
use crate::base::pages::zeroed_vec;
use crate::format::costs::{Priced, Shape, no_costs};
use crate::format::npy::Element;
use crate::format::{Format, ReadError, ReadOptions, note};

pub(super) fn decode(input: &mut dyn BufRead, length: u64) -> Result<Raster<'_>, ReadError> {
    let file = Netpbm::open(input, Some(length))?;
    let (width, height, note) = (file.width, file.height, file.note.clone());
    Ok(Raster { width, height, interlaced: false, note, rows: Box::new(file) })
}

/// Reads a PGM's samples as costs, whatever its maximum.
pub(in crate::format) fn costs(
    input: &mut dyn BufRead,
    length: Option<u64>,
    options: &ReadOptions,
) -> Result<Priced, ReadError> {
    let mut file = Netpbm::open(input, length)?;
    if file.kind != Kind::Grey {
        return Err(no_costs(&format!("this is a {}", file.name())));
    }
    let element = Element::new(TypeChar::Uint, if file.most > 255 { 2 } else { 1 }, true);
    let shape = Shape::new(file.width, file.height, element.cost_bytes());
    shape.admit(options)?;
    let mut bytes = zeroed_vec::<u8>(file.least_row_bytes())?;
    let priced = shape.grid(Format::Pgm, options, &mut |y, row| {
        file.row = Some(y);
        if file.plain {
            for cost in row.iter_mut() {
                *cost = file.number("sample")?.0 as f64;
            }
        } else {
            file.fill(&mut bytes)?;
            element.decode(&bytes, row);
        }
        let may_exceed = file.plain || !matches!(file.most, 0xff | 0xffff);
        if may_exceed && row.iter().any(|&cost| cost > file.most as f64) {
            return Err(file.above_maximum());
        }
        Ok(())
    })?;
    file.check_end()?;
    Ok(priced)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A sample of 1 is black.
    Bits,
    Grey,
    Colour,
}

pub(super) struct Netpbm<'a> {
    /// The limit only counts the bytes read.
    input: Take<&'a mut dyn BufRead>,
    kind: Kind,
    plain: bool,
    pub(super) width: u64,
    pub(super) height: u64,
    /// The sample that is white.
    most: u64,
    /// Whether to give what scaling a sample to 255 leaves over.
    low_bits: bool,
    pub(super) note: Vec<String>,
    /// The row that is next, once the header is read.
    row: Option<u64>,
    samples: Vec<u8>,
}

impl<'a> Netpbm<'a> {
    /// Reads the header. `length` is the size of the whole file, where that is known.
    pub(super) fn open(input: &'a mut dyn BufRead, length: Option<u64>) -> Result<Self, ReadError> {
        let (mut input, mut magic) = (Read::take(input, u64::MAX), Vec::new());
        input.by_ref().take(2).read_to_end(&mut magic)?;
        let &[b'P', digit @ b'1'..=b'6'] = &magic[..] else {
            return Err(ReadError::invalid("a PBM, PGM or PPM begins with P1 to P6"));
        };
        let windows_lines = input.fill_buf()?.starts_with(b"\r");
        let kind = [Kind::Bits, Kind::Grey, Kind::Colour][usize::from(digit - b'1') % 3];
        let (plain, note, samples) = (digit <= b'3', Vec::new(), Vec::new());
        let mut file = Self {
            input,
            kind,
            plain,
            width: 0,
            height: 0,
            most: 1,
            low_bits: false,
            note,
            row: None,
            samples,
        };
        let mut last;
        (file.width, _) = file.number("width")?;
        (file.height, last) = file.number("height")?;
        if kind != Kind::Bits {
            (file.most, last) = file.number("maximum")?;
            if !(1..=0xffff).contains(&file.most) {
                return Err(file.bad("maximum", "is not from 1 to 65535"));
            }
        }
        // The format has one byte before the rows, but a header written as Windows text has two.
        if windows_lines && last == b'\r' && file.input.fill_buf()?.starts_with(b"\n") {
            file.input.consume(1);
        }
        let left = length.map(|length| length.saturating_sub(u64::MAX - file.input.limit()));
        // Plain rows may be longer than this. Of a short plain file, only reading tells the row.
        if let Some(rows) = left.and_then(|left| left.checked_div(file.least_row_bytes()))
            && rows < file.height
        {
            file.row = (!plain).then_some(rows);
            return Err(file.cut_short());
        }
        file.row = Some(0);
        Ok(file)
    }

    /// Fails unless the file is a PBM.
    pub(super) fn require_bits(&self) -> Result<(), ReadError> {
        match self.kind {
            Kind::Bits => Ok(()),
            _ => Err(ReadError::invalid(format!("this is a {}, not a PBM", self.name()))),
        }
    }

    fn channels(&self) -> usize {
        if self.kind == Kind::Colour { 3 } else { 1 }
    }

    fn least_row_bytes(&self) -> u64 {
        if self.kind == Kind::Bits && !self.plain {
            return self.width.div_ceil(8);
        }
        let sample = if self.most > 255 && !self.plain { 2 } else { 1 };
        self.width.saturating_mul(sample * self.channels() as u64)
    }

    /// Reads a row of a PBM into zeroed bytes, the leftmost pixel in the high bit.
    pub(super) fn next_bits(&mut self, bytes: &mut [u8]) -> Result<(), ReadError> {
        if self.plain {
            for x in 0..self.width as usize {
                bytes[x / 8] |= self.plain_bit()? << (7 - x % 8);
            }
        } else {
            self.fill(bytes)?;
        }
        self.row = self.row.map(|row| row + 1);
        Ok(())
    }

    /// Reads a row of a PGM or PPM as samples from 0 to 255.
    fn next_samples(&mut self, samples: &mut Vec<u8>) -> Result<(), ReadError> {
        let count = self.width as usize * self.channels();
        samples.resize(self.least_row_bytes() as usize, 0);
        if !self.plain {
            self.fill(samples)?;
        }
        if self.plain || self.most != 255 {
            for i in 0..count {
                let sample = match self.most {
                    _ if self.plain => self.number("sample")?.0,
                    ..256 => samples[i].into(),
                    _ => u16::from_be_bytes([samples[2 * i], samples[2 * i + 1]]).into(),
                };
                if sample > self.most {
                    return Err(self.above_maximum());
                }
                let scaled = 255 * sample + self.most / 2;
                let kept =
                    if self.low_bits { scaled % self.most / 255 } else { scaled / self.most };
                samples[i] = kept.min(255) as u8;
            }
        }
        self.row = self.row.map(|row| row + 1);
        Ok(())
    }

    /// Another image may follow. Anything else means that the header's size is not the rows'.
    pub(super) fn check_end(&mut self) -> Result<(), ReadError> {
        let mut rest = Vec::new();
        if self.plain {
            rest.extend(self.visible_byte()?);
        }
        self.input.by_ref().take(16).read_to_end(&mut rest)?;
        match rest.trim_ascii_start() {
            [] | [b'P', b'1'..=b'7', ..] => Ok(()),
            _ => Err(self.mismatch("more data follows the last row")),
        }
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), ReadError> {
        self.input.read_exact(bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => self.cut_short(),
            _ => error.into(),
        })
    }

    fn plain_bit(&mut self) -> Result<u8, ReadError> {
        match self.visible_byte()? {
            Some(digit @ (b'0' | b'1')) => Ok(digit - b'0'),
            Some(_) => Err(self.bad("sample", "is neither 0 nor 1")),
            None => Err(self.cut_short()),
        }
    }

    /// Reads a number, and the one white-space byte that ends it.
    fn number(&mut self, name: &str) -> Result<(u64, u8), ReadError> {
        let mut value = 0u64;
        let mut byte = self.visible_byte()?;
        let empty = byte.is_none();
        while let Some(digit @ b'0'..=b'9') = byte {
            let sum =
                value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
            value = sum.ok_or_else(|| self.bad(name, "is too large"))?;
            byte = self.byte()?;
        }
        match byte {
            Some(end @ (b' ' | b'\t'..=b'\r')) => Ok((value, end)),
            Some(_) => Err(self.bad(name, "is not a whole number")),
            None if self.row.is_none() => Err(self.bad(name, "is cut short")),
            None if empty => Err(self.cut_short()),
            None => Ok((value, b'\n')),
        }
    }

    fn visible_byte(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.byte()? {
                Some(b' ' | b'\t'..=b'\r') => {}
                byte => return Ok(byte),
            }
        }
    }

    /// The next byte of text. A comment counts as the line break that ends it.
    fn byte(&mut self) -> Result<Option<u8>, ReadError> {
        let mut comment = Vec::new();
        loop {
            let byte = self.input.fill_buf()?.first().copied();
            self.input.consume(byte.is_some().into());
            match byte {
                Some(byte) if (byte == b'#' || !comment.is_empty()) && !b"\r\n".contains(&byte) => {
                    comment.push(byte);
                }
                _ => {
                    let text = comment.get(1..).unwrap_or_default().trim_ascii_start();
                    let text = text.strip_prefix(note::KEYWORD.as_bytes());
                    self.note.extend(text.map(|text| String::from_utf8_lossy(text).into_owned()));
                    return Ok(byte);
                }
            }
        }
    }

    fn name(&self) -> &'static str {
        ["PBM", "PGM", "PPM"][self.kind as usize]
    }

    fn bad(&self, what: &str, why: &str) -> ReadError {
        ReadError::invalid(match self.row {
            None => format!("the {} header's {what} {why}", self.name()),
            Some(row) => format!("a {what} in row {row} of the {} {why}", self.name()),
        })
    }

    fn above_maximum(&self) -> ReadError {
        self.bad("sample", &format!("is above the maximum, {}", self.most))
    }

    fn mismatch(&self, how: &str) -> ReadError {
        let (name, width, height) = (self.name(), self.width, self.height);
        ReadError::invalid(format!("the {name} header says {width}x{height}, but {how}"))
    }

    fn cut_short(&self) -> ReadError {
        let place = self.row.map(|row| format!(" in row {row}")).unwrap_or_default();
        self.mismatch(&format!("the file is cut short{place}"))
    }
}

impl Rows for Netpbm<'_> {
    fn next(&mut self, row: &mut [Rgba]) -> Result<(), ReadError> {
        let mut samples = std::mem::take(&mut self.samples);
        if self.kind == Kind::Bits {
            samples = vec![0; row.len().div_ceil(8)];
            self.next_bits(&mut samples)?;
            for (x, pixel) in row.iter_mut().enumerate() {
                let black = samples[x / 8] << (x % 8) >= 0x80;
                *pixel = if black { [0, 0, 0, 255] } else { [255; 4] };
            }
        } else {
            self.next_samples(&mut samples)?;
            raster::expand(&samples, self.channels(), row);
        }
        self.samples = samples;
        Ok(())
    }

    fn keep_low_bits(&mut self) -> bool {
        self.low_bits = self.most > 255;
        self.low_bits
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        self.check_end()
    }
}
