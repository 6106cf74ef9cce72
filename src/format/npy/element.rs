//! The type of an array's elements. Only 0 and 1 may appear, so bytes are compared, not decoded.

use crate::format::ReadError;

#[derive(Clone, Copy)]
pub(super) struct Element {
    kind: Kind,
    pub(super) bytes: usize,
    big_endian: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Element {
    /// The type that NumPy writes as `name`, such as `<f8`.
    pub(super) fn named(name: &str) -> Result<Self, ReadError> {
        let (kind, bytes) = match name.strip_prefix(['<', '>', '|', '=']).unwrap_or(name).as_bytes()
        {
            b"b1" => (Kind::Bool, 1),
            [b'i', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Signed, size - b'0'),
            [b'u', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Unsigned, size - b'0'),
            [b'f', size @ (b'2' | b'4' | b'8')] => (Kind::Float, size - b'0'),
            _ => return Err(Self::unsuitable(&format!("the type {name:?}"))),
        };
        Ok(Self { kind, bytes: bytes.into(), big_endian: name.starts_with('>') })
    }

    pub(super) fn unsuitable(what: &str) -> ReadError {
        ReadError::invalid(format!(
            "the array holds {what}: save booleans, or integers or floats of up to 64 bits"
        ))
    }

    /// What 0 and 1 are called.
    pub(super) fn words(self) -> [&'static str; 2] {
        if self.kind == Kind::Bool { ["False", "True"] } else { ["0", "1"] }
    }

    /// Sets a bit of `ones` for each element that is 1, or finds the first that is not 0 either.
    pub(super) fn pack(self, elements: &[u8], ones: &mut [u64]) -> Result<(), usize> {
        match self.bytes {
            1 => self.pack_sized::<1>(elements, ones),
            2 => self.pack_sized::<2>(elements, ones),
            4 => self.pack_sized::<4>(elements, ones),
            _ => self.pack_sized::<8>(elements, ones),
        }
    }

    fn pack_sized<const N: usize>(self, elements: &[u8], ones: &mut [u64]) -> Result<(), usize> {
        let stored = |bits: u64| -> [u8; N] {
            let place = |i| if self.big_endian { N - 1 - i } else { i };
            std::array::from_fn(|i| bits.to_le_bytes()[place(i)])
        };
        let [one, negative_zero] = match (self.kind, N) {
            (Kind::Float, 2) => [0x3c00, 1 << 15],
            (Kind::Float, 4) => [1f32.to_bits().into(), 1 << 31],
            (Kind::Float, _) => [1f64.to_bits(), 1 << 63],
            _ => [1, 0],
        }
        .map(stored);
        let is_stray =
            |&found: &[u8; N]| (found != one) & (found != [0; N]) & (found != negative_zero);
        let (elements, _) = elements.as_chunks::<N>();
        // A fold has no early exit, so it runs in vectors.
        if elements.iter().fold(false, |any, element| any | is_stray(element)) {
            return elements.iter().position(is_stray).map_or(Ok(()), Err);
        }
        for (word, elements) in ones.iter_mut().zip(elements.chunks(64)) {
            *word =
                elements.iter().rev().fold(0, |bits, &found| bits << 1 | u64::from(found == one));
        }
        Ok(())
    }

    /// The value of the element that `bytes` begins with.
    pub(super) fn show(self, bytes: &[u8]) -> String {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bytes = bytes[..self.bytes].iter();
        let bits = if self.big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) };
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (Kind::Float, 2) => "another number".into(),
            (Kind::Float, 4) => format!("{:?}", f32::from_bits(bits as u32)),
            (Kind::Float, _) => format!("{:?}", f64::from_bits(bits)),
            (Kind::Signed, _) => ((bits << unused).cast_signed() >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}
