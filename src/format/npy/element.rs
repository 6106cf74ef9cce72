//! The type of an array's elements. In a maze only 0 to 3 may appear, so bytes are compared; only
//! costs are decoded.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::format::ReadError;

#[derive(Clone, Copy)]
pub(in crate::format) struct Element {
    kind: TypeChar,
    pub(in crate::format) bytes: usize,
    big_endian: bool,
}

impl Element {
    pub(super) fn of(name: &TypeStr) -> Result<Self, ReadError> {
        match (name.type_char(), name.num_bytes()) {
            (
                kind @ (TypeChar::Bool | TypeChar::Int | TypeChar::Uint | TypeChar::Float),
                Some(bytes @ (1 | 2 | 4 | 8)),
            ) => Ok(Self { kind, bytes, big_endian: name.endianness() == Endianness::Big }),
            _ => Err(Self::unsuitable(&format!("the type \"{name}\""))),
        }
    }

    /// The samples of an image, which are numbers of 1, 2, 4 or 8 bytes too.
    pub(in crate::format) fn new(kind: TypeChar, bytes: usize, big_endian: bool) -> Self {
        Self { kind, bytes, big_endian }
    }

    pub(in crate::format) fn is_boolean(self) -> bool {
        self.kind == TypeChar::Bool
    }

    /// The most bytes in which a grid holds one as a cost.
    pub(in crate::format) fn cost_bytes(self) -> u64 {
        match (self.kind, self.bytes) {
            (TypeChar::Float, 2 | 4) => 4,
            (_, 1 | 2) => self.bytes as u64,
            _ => 8,
        }
    }

    /// A value as it is once a 32-bit float has held it, if this is one.
    pub(in crate::format) fn as_stored(self, value: f64) -> f64 {
        let is_rounded =
            (self.kind, self.bytes) == (TypeChar::Float, 4) && (value as f32).is_finite();
        if is_rounded { f64::from(value as f32) } else { value }
    }

    /// Writes the value of each element, as far as both slices go.
    pub(in crate::format) fn decode(self, elements: &[u8], values: &mut [f64]) {
        match (self.kind, self.bytes) {
            (TypeChar::Float, 2) => self.each(elements, values, |it| half(u16::from_le_bytes(it))),
            (TypeChar::Float, 4) => self.each(elements, values, |it| f32::from_le_bytes(it).into()),
            (TypeChar::Float, _) => self.each(elements, values, f64::from_le_bytes),
            (TypeChar::Int, 1) => self.each(elements, values, |it| i8::from_le_bytes(it).into()),
            (TypeChar::Int, 2) => self.each(elements, values, |it| i16::from_le_bytes(it).into()),
            (TypeChar::Int, 4) => self.each(elements, values, |it| i32::from_le_bytes(it).into()),
            (TypeChar::Int, _) => self.each(elements, values, |it| i64::from_le_bytes(it) as f64),
            (_, 1) => self.each(elements, values, |[byte]| byte.into()),
            (_, 2) => self.each(elements, values, |it| u16::from_le_bytes(it).into()),
            (_, 4) => self.each(elements, values, |it| u32::from_le_bytes(it).into()),
            _ => self.each(elements, values, |it| u64::from_le_bytes(it) as f64),
        }
    }

    /// `value_of` gets the least significant byte first.
    #[inline]
    fn each<const N: usize>(
        self,
        elements: &[u8],
        values: &mut [f64],
        value_of: impl Fn([u8; N]) -> f64,
    ) {
        for (value, mut element) in values.iter_mut().zip(elements.as_chunks().0.iter().copied()) {
            if self.big_endian {
                element.reverse();
            }
            *value = value_of(element);
        }
    }

    pub(super) fn unsuitable(what: &str) -> ReadError {
        ReadError::invalid(format!(
            "the array holds {what}: save booleans, or integers or floats of up to 64 bits"
        ))
    }

    /// What 0 and 1 are called.
    pub(super) fn words(self) -> [&'static str; 2] {
        if self.kind == TypeChar::Bool { ["False", "True"] } else { ["0", "1"] }
    }

    /// Sets a bit of `ones` for each element that is 1, and lists those that are not 0 either.
    pub(super) fn pack(self, elements: &[u8], ones: &mut [u64]) -> Vec<usize> {
        match self.bytes {
            // As in NumPy, any byte but zero is true. Pillow stores 255.
            _ if self.kind == TypeChar::Bool => {
                gather(elements, ones, |&byte| byte != 0);
                Vec::new()
            }
            1 => self.pack_sized::<1>(elements, ones),
            2 => self.pack_sized::<2>(elements, ones),
            4 => self.pack_sized::<4>(elements, ones),
            _ => self.pack_sized::<8>(elements, ones),
        }
    }

    fn pack_sized<const N: usize>(self, elements: &[u8], ones: &mut [u64]) -> Vec<usize> {
        let stored = |bits: u64| -> [u8; N] {
            let place = |i| if self.big_endian { N - 1 - i } else { i };
            std::array::from_fn(|i| bits.to_le_bytes()[place(i)])
        };
        let one = stored(self.bits_of(1));
        let negative_zero = stored(u64::from(self.kind == TypeChar::Float) << (8 * N - 1));
        let is_other =
            |&found: &[u8; N]| (found != one) & (found != [0; N]) & (found != negative_zero);
        let (elements, _) = elements.as_chunks::<N>();
        gather(elements, ones, |&found| found == one);
        // A fold has no early exit, so it runs in vectors.
        if !elements.iter().fold(false, |any, element| any | is_other(element)) {
            return Vec::new();
        }
        (0..elements.len()).filter(|&index| is_other(&elements[index])).collect()
    }

    /// The bits of 1, 2 or 3 in this type.
    fn bits_of(self, number: u8) -> u64 {
        match (self.kind, self.bytes) {
            (TypeChar::Float, 2) => [0, 0x3c00, 0x4000, 0x4200][usize::from(number)],
            (TypeChar::Float, 4) => f32::from(number).to_bits().into(),
            (TypeChar::Float, _) => f64::from(number).to_bits(),
            _ => number.into(),
        }
    }

    /// The bits of the element that `bytes` begins with.
    fn bits(self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bytes = bytes[..self.bytes].iter();
        if self.big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) }
    }

    /// Whether the element that `bytes` begins with is this number, from 1 to 3.
    pub(super) fn is(self, bytes: &[u8], number: u8) -> bool {
        self.bits(bytes) == self.bits_of(number)
    }

    /// The value of the element that `bytes` begins with.
    pub(super) fn show(self, bytes: &[u8]) -> String {
        let bits = self.bits(bytes);
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (TypeChar::Float, 2) => "another number".into(),
            (TypeChar::Float, 4) => format!("{:?}", f32::from_bits(bits as u32)),
            (TypeChar::Float, _) => format!("{:?}", f64::from_bits(bits)),
            (TypeChar::Int, _) => ((bits << unused).cast_signed() >> unused).to_string(),
            _ => bits.to_string(),
        }
    }
}

/// The value of a 16-bit float.
fn half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let size = match bits >> 10 & 0x1f {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Sets a bit of `words` for each element that passes the test, and clears the rest.
#[inline]
fn gather<T>(elements: &[T], words: &mut [u64], test: impl Fn(&T) -> bool) {
    for (word, elements) in words.iter_mut().zip(elements.chunks(64)) {
        *word = elements.iter().rev().fold(0, |bits, element| bits << 1 | u64::from(test(element)));
    }
}
