//! Knobs as an object, whose values are numbers or words.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Knobs;

impl Serialize for Knobs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.iter().count()))?;
        for (knob, value) in self.iter() {
            match value.parse::<u64>() {
                Ok(number) => object.serialize_entry(knob.name(), &number)?,
                Err(_) => object.serialize_entry(knob.name(), &value)?,
            }
        }
        object.end()
    }
}
