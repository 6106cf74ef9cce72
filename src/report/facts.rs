//! The keys of a maze's facts.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::x_y;
use crate::Facts;

#[derive(serde::Serialize)]
struct Longest {
    steps: u64,
    start: [u64; 2],
    exit: [u64; 2],
    exact: bool,
}

/// The object of `mazerace inspect --json`.
impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let longest = self.longest.map(|path| Longest {
            steps: path.steps,
            start: x_y(path.start),
            exit: x_y(path.end),
            exact: self.is_thin,
        });
        let mut object = serializer.serialize_struct("Facts", 10)?;
        object.serialize_field("width", &self.width)?;
        object.serialize_field("height", &self.height)?;
        object.serialize_field("open", &self.open)?;
        object.serialize_field("regions", &self.regions)?;
        object.serialize_field("loops", &self.loops)?;
        object.serialize_field("dead_ends", &self.dead_ends)?;
        object.serialize_field("junctions", &self.junctions)?;
        object.serialize_field("perfect", &self.is_perfect())?;
        object.serialize_field("thin", &self.is_thin)?;
        object.serialize_field("longest", &longest)?;
        object.end()
    }
}
