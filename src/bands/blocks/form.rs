//! What is kept of a block that has been read.

use super::field::{Field, Lines};
use super::label::{Door, Label};
use super::sketch::Sketch;
use crate::search::skeleton::block::Frame;

pub(super) enum Form {
    Sketch(Box<Sketch>),
    Field(Field),
}

impl Form {
    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::Sketch(sketch) => size_of::<Sketch>() as u64 + sketch.bytes(),
            Self::Field(field) => field.bytes(),
        }
    }

    /// The label of a door that the block has offered.
    pub(super) fn label_at(&self, frame: &Frame, door: Door) -> Option<Label> {
        match self {
            Self::Sketch(sketch) => sketch.label_at(door.cell(frame)),
            Self::Field(field) => field.labels.get(Lines::new(frame).index(door)).copied(),
        }
    }

    /// The first of its [`words`](Self::words), and the only ones that change.
    pub(super) fn label_words(&self) -> Vec<u64> {
        let labels = match self {
            Self::Sketch(sketch) => &sketch.labels,
            Self::Field(field) => &field.labels,
        };
        std::iter::once(labels.len() as u64).chain(labels.iter().map(|label| label.0)).collect()
    }

    /// The form for a file or another machine. A field goes without its codes.
    pub(super) fn words(&self) -> Vec<u64> {
        let mut words = self.label_words();
        if let Self::Sketch(sketch) = self {
            sketch.write_words(&mut words);
        }
        words
    }

    pub(super) fn from_words(words: &[u64]) -> Option<Self> {
        let (&labels, rest) = words.split_first()?;
        let (labels, rest) = rest.split_at_checked(labels as usize)?;
        let labels = labels.iter().copied().map(Label).collect();
        Some(match rest {
            [] => Self::Field(Field::of_labels(labels)),
            _ => Self::Sketch(Box::new(Sketch::from_words(labels, rest)?)),
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Form {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.words().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Form {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = Self::from_words(&Vec::deserialize(deserializer)?);
        form.ok_or_else(|| serde::de::Error::custom("a block is cut short"))
    }
}
