//! The rows of a Moving AI scenario.

use super::table::{self, is_number, parts_words, words};
use crate::Point;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Version {
    /// A bucket, a map, the ends and a length. The `version` line may be left out.
    Zero,
    /// The map's width and height follow its name.
    One,
}

pub(super) struct Experiment<'a> {
    /// As [`base_name`] gives it.
    pub(super) map: &'a str,
    pub(super) size: Option<[u64; 2]>,
    pub(super) ends: [Point; 2],
    pub(super) length: Option<Published>,
}

/// The length that a scenario gives for a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Published {
    bits: u64,
    /// Whether it has two decimals at most, as the older files do.
    is_coarse: bool,
}

impl Published {
    fn parse(text: &str) -> Option<Self> {
        let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Some(Self { bits: text.parse::<f64>().ok()?.to_bits(), is_coarse: decimals <= 2 })
    }

    pub(super) fn matches(self, cost: f64) -> bool {
        let length = f64::from_bits(self.bits);
        let rounding = if self.is_coarse { 0.011 } else { 0.0 };
        (cost - length).abs() <= (1e-5 * cost).max(rounding)
    }
}

impl Version {
    /// The version that a line such as `version 1` declares.
    pub(super) fn declared(text: &str) -> Option<Self> {
        let mut words = words(text);
        words.next().filter(|word| word.eq_ignore_ascii_case("version"))?;
        let number = words.next().filter(|_| words.next().is_none())?;
        Some(if number.parse() == Ok(0.0) { Self::Zero } else { Self::One })
    }

    /// The version of a row with no `version` line above it. White space must part its fields,
    /// which tells it from the row of a table whose columns are unknown.
    pub(super) fn of_row(text: &str) -> Option<Self> {
        let has_bucket = words(text).next()?.parse::<u64>().is_ok();
        let fits = |version: &Self| version.row(text).is_ok_and(|row| !is_number(row.map));
        let is_candidate = has_bucket && !text.contains([',', ';', '|']);
        [Self::One, Self::Zero].into_iter().filter(|_| is_candidate).find(fits)
    }

    /// The map's name may hold spaces, so the fields are counted from the end.
    pub(super) fn row(self, text: &str) -> Result<Experiment<'_>, String> {
        let miscounted = || {
            let (version, needed) = if self == Self::Zero { (0, 7) } else { (1, 9) };
            let found = words(text).count();
            format!("found {found} values, and a scenario of version {version} has {needed}")
        };
        let mut rest = text;
        let [a, b, c, d, length] = take_last(&mut rest).ok_or_else(miscounted)?;
        let size = match self {
            Self::Zero => None,
            Self::One => Some(take_last(&mut rest).ok_or_else(miscounted)?),
        };
        let (_bucket, map) =
            rest.trim_matches(parts_words).split_once(parts_words).ok_or_else(miscounted)?;
        // With no size to check, a value too many would shift the ends unseen.
        if self == Self::Zero && words(map).skip(1).last().is_some_and(is_number) {
            return Err(miscounted());
        }
        let size = match size {
            Some([width, height]) => Some([table::number(width)?, table::number(height)?]),
            None => None,
        };
        let map = base_name(map.trim_start_matches(|c: char| c == '"' || c.is_whitespace()));
        Ok(Experiment {
            map,
            size,
            ends: table::ends([a, b, c, d])?,
            length: Published::parse(length),
        })
    }
}

/// Takes words off the end of the text.
fn take_last<'a, const N: usize>(text: &mut &'a str) -> Option<[&'a str; N]> {
    let mut taken = [""; N];
    for word in taken.iter_mut().rev() {
        (*text, *word) = text.trim_end_matches(parts_words).rsplit_once(parts_words)?;
    }
    Some(taken)
}

/// A map's name without its folders, on any system, and without `.map`.
pub(super) fn base_name(name: &str) -> &str {
    let name = name.rsplit_once(['/', '\\']).map_or(name, |(_, name)| name);
    name.strip_suffix(".map").unwrap_or(name)
}
