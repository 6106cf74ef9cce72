//! The items of a JSON array or object, one at a time and as they are spelt, so that none is held.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use serde_core::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Calls `take` with each key and value of valid JSON, until it breaks. An array's keys are empty,
/// and any other value has no items.
pub(super) fn each<'a, B>(
    json: &'a str,
    mut take: impl FnMut(&'a str, &'a str) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut flow = Continue(());
    if json.starts_with(['[', '{']) {
        let items = Items(|key, value| {
            flow = take(key, value);
            flow.is_continue()
        });
        // The JSON is valid, so the only complaint can be of the items that a break leaves unread.
        let _ = serde_json::Deserializer::from_str(json).deserialize_any(items);
    }
    flow
}

/// The value at an index.
pub(super) fn item(json: &str, index: u64) -> Option<&str> {
    let mut indices = 0..;
    each(json, |_, value| if indices.next() == Some(index) { Break(value) } else { Continue(()) })
        .break_value()
}

/// Hands items to a function for as long as it returns true.
struct Items<F>(F);

impl<'a, F: FnMut(&'a str, &'a str) -> bool> Visitor<'a> for Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(value) = items.next_element::<&RawValue>()?
            && self.0("", value.get())
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()?
            && self.0(key.get(), value.get())
        {}
        Ok(())
    }
}
