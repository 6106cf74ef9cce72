//! Choosing an image's decoder, and starting it afresh for each pass.

use super::raster::{self, Input, ROW_BYTES, Raster, Rgba};
use super::{codecs, netpbm, png};
use crate::format::admission::Admission;
use crate::format::{Format, ReadError, ReadErrorKind};

/// The kind of image that begins with these bytes, if any does.
pub(crate) fn recognise(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'P', b'1' | b'4', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Pbm,
        [b'P', b'2' | b'5', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Pgm,
        [b'P', b'3' | b'6', b'\t'..=b'\r' | b' ' | b'#', ..] => Format::Ppm,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        [b'G', b'I', b'F', b'8', ..] => Format::Gif,
        [b'B', b'M', _, _, _, _, 0, 0, ..] => Format::Bmp,
        _ => return None,
    })
}

impl<'a> Raster<'a> {
    /// Reads an image's header, from the beginning of the input.
    pub(crate) fn decode(format: Format, input: &'a mut dyn Input) -> Result<Self, ReadError> {
        Self::admitted(format, input, &Admission::default())
    }

    /// As [`decode`](Self::decode), if the image's size is admitted.
    pub(in crate::format) fn admitted(
        format: Format,
        input: &'a mut dyn Input,
        admission: &Admission,
    ) -> Result<Self, ReadError> {
        let length = raster::length(input)?;
        let raster = match format {
            Format::Png => png::decode(input),
            Format::Pbm | Format::Pgm | Format::Ppm => netpbm::decode(input, length),
            _ => codecs::decode(format, input, length, admission),
        }?;
        let most = (ROW_BYTES / size_of::<Rgba>()) as u64;
        if raster.width > most {
            let message = format!("the image is {} pixels wide: {most} at most", raster.width);
            return Err(ReadError::new(ReadErrorKind::TooLarge, message));
        }
        admission.check(raster.width, raster.height)?;
        Ok(raster)
    }
}

/// An image of a maze, which may take several passes.
pub(super) struct Source<'a> {
    format: Format,
    input: &'a mut dyn Input,
    admission: &'a Admission,
    /// Whether its samples have over eight bits, and differ only in the low ones.
    low_bits: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        format: Format,
        input: &'a mut dyn Input,
        admission: &'a Admission,
    ) -> Result<Self, ReadError> {
        let mut source = Self { format, input, admission, low_bits: false };
        let may_be_deep = matches!(format, Format::Png | Format::Pgm | Format::Ppm);
        if may_be_deep && source.raster()?.rows.keep_low_bits() && source.is_blank()? {
            source.low_bits = true;
            source.low_bits = !source.is_blank()?;
        }
        Ok(source)
    }

    pub(super) fn raster(&mut self) -> Result<Raster<'_>, ReadError> {
        let mut raster = Raster::admitted(self.format, self.input, self.admission)?;
        if self.low_bits {
            raster.rows.keep_low_bits();
        }
        Ok(raster)
    }

    /// Whether all pixels are alike. It reads only as far as the first that differs.
    fn is_blank(&mut self) -> Result<bool, ReadError> {
        let mut raster = self.raster()?;
        let (mut buffer, mut first) = (Vec::new(), None);
        for line in raster::lines(raster.width, raster.height, raster.interlaced) {
            let row = raster.row(line, &mut buffer)?;
            if row.iter().any(|pixel| pixel != first.get_or_insert(*pixel)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
