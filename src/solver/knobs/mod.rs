//! The thresholds and policies that an experiment may set.

mod table;

use std::fmt;
use std::str::FromStr;

use crate::engine::Tuning;
use crate::{Algorithm, Error};
use table::KNOBS;

/// Values for some of the [`Knob`]s, to give to [`Query::tune`](crate::Query::tune). They change how
/// fast a search is, and which path a race finds, but never whether an answer is right.
/// It parses from, and prints as, pairs of `name=value`.
///
/// ```
/// use mazerace::Knobs;
/// let knobs = Knobs::new().set("victim", "random")?.set("burst", 1)?;
/// assert_eq!(knobs.to_string(), "burst=1 victim=random");
/// assert_eq!("victim=random,burst=1".parse(), Ok(knobs));
/// assert!(Knobs::new().set("burst", 0).is_err());
/// # Ok::<(), mazerace::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct Knobs {
    /// Each knob's place in the table, in order, with its number or the place of its word.
    values: Vec<(usize, u64)>,
}

/// A threshold or a policy. It prints as a line of help. The knobs follow the searches' designs, so
/// they may change from one version to the next.
#[derive(Debug)]
pub struct Knob {
    name: &'static str,
    meaning: &'static str,
    values: Values,
    default: &'static str,
    searches: &'static [Algorithm],
    set: fn(&mut Tuning, u64),
}

#[derive(Debug)]
enum Values {
    /// The least and the most.
    Numbers(u64, u64),
    Words(&'static [&'static str]),
}

impl Knobs {
    /// Every knob at its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one knob, or with the value `default` unsets it. It fails for an unknown name or value.
    pub fn set(mut self, name: &str, value: impl fmt::Display) -> Result<Self, Error> {
        let Some(place) = KNOBS.iter().position(|knob| knob.name == name) else {
            let names = KNOBS.iter().map(Knob::name).collect::<Vec<_>>().join(", ");
            return Err(Error::Invalid(format!("{name:?} is not a knob: use {names}")));
        };
        self.values.retain(|&(other, _)| other != place);
        let value = value.to_string();
        if value != "default" {
            self.values.push((place, KNOBS[place].parse(&value)?));
            self.values.sort_unstable();
        }
        Ok(self)
    }

    /// Whether no knob is set.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The knobs that are set, and their values.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Knob, String)> + '_ {
        self.values.iter().map(|&(place, value)| match KNOBS[place].values {
            Values::Numbers(..) => (&KNOBS[place], value.to_string()),
            Values::Words(words) => (&KNOBS[place], words[value as usize].into()),
        })
    }

    /// Only those that bear on this search.
    #[cfg(feature = "study")]
    pub(crate) fn heeded_by(&self, algorithm: Algorithm) -> Self {
        let values = self.values.iter().filter(|&&(place, _)| KNOBS[place].bears_on(algorithm));
        Self { values: values.copied().collect() }
    }

    pub(super) fn applied_to(&self, mut tuning: Tuning) -> Tuning {
        self.values.iter().for_each(|&(place, value)| (KNOBS[place].set)(&mut tuning, value));
        tuning
    }
}

impl fmt::Display for Knobs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.iter().map(|(knob, value)| format!("{}={value}", knob.name));
        f.pad(&pairs.collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Knobs {
    type Err = Error;

    /// Commas or spaces part the pairs. A name may come once.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut knobs, mut names) = (Self::new(), Vec::new());
        for pair in text.split([',', ' ']).filter(|pair| !pair.is_empty()) {
            let Some((name, value)) = pair.split_once('=') else {
                return Err(Error::Invalid(format!("{pair:?} is not NAME=VALUE, such as burst=1")));
            };
            if names.contains(&name) {
                return Err(Error::Invalid(format!("{name} is set twice")));
            }
            names.push(name);
            knobs = knobs.set(name, value)?;
        }
        Ok(knobs)
    }
}

impl Knob {
    /// Every knob.
    pub const ALL: &'static [Self] = KNOBS;

    /// Its name, such as `burst`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it can change this search, or one that this hands over to.
    pub fn bears_on(&self, algorithm: Algorithm) -> bool {
        use Algorithm::*;
        let has = |search| self.searches.contains(&search);
        match algorithm {
            Auto => true,
            Tree | Detour | Scout | Skeleton => has(algorithm) || has(BiBfs),
            Jump => has(BiBfs) || has(Sweep),
            _ => has(algorithm),
        }
    }

    fn parse(&self, text: &str) -> Result<u64, Error> {
        let value = match self.values {
            Values::Numbers(least, most) => {
                text.parse().ok().filter(|number| (least..=most).contains(number))
            }
            Values::Words(words) => (0..).zip(words).find(|it| *it.1 == text).map(|it| it.0),
        };
        let Self { name, values, .. } = self;
        value.ok_or_else(|| Error::Invalid(format!("{name} cannot be {text:?}: use {values}")))
    }

    fn searches(&self) -> String {
        self.searches.iter().map(|search| search.name()).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, meaning, values, default, .. } = self;
        write!(f, "{name} ({}): {meaning} [{values}; default: {default}]", self.searches())
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbers(least, most) => write!(f, "{least} to {most}"),
            Self::Words(words) => {
                let (last, others) = words.split_last().ok_or(fmt::Error)?;
                write!(f, "{} or {last}", others.join(", "))
            }
        }
    }
}

#[cfg(all(test, not(loom)))]
impl Knob {
    /// Its least and its greatest number, or all its words.
    pub(super) fn extremes(&self) -> Vec<String> {
        match self.values {
            Values::Numbers(least, most) => vec![least.to_string(), most.to_string()],
            Values::Words(words) => words.iter().map(|&word| word.into()).collect(),
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    #[test]
    fn the_docs_list_every_knob() {
        let row = |knob: &Knob| {
            let Knob { name, meaning, values, default, .. } = knob;
            format!("| `{name}` | {} | {meaning} | {values} | {default} |\n", knob.searches())
        };
        let table = format!("---|\n{}\n", KNOBS.iter().map(row).collect::<String>());
        assert!(include_str!("../../../docs/study.md").contains(&table), "{table}");
    }

    #[test]
    fn the_stated_defaults_are_the_real_ones() {
        let usual = Tuning::new(2);
        for knob in KNOBS.iter().filter(|knob| !knob.default.contains(' ')) {
            let tuned = Knobs::new().set(knob.name, knob.default).unwrap().applied_to(usual);
            assert_eq!(format!("{tuned:?}"), format!("{usual:?}"), "{}", knob.name);
        }
        assert_eq!([usual.burst, usual.tile_burst], [64, 256]);
        assert_eq!([usual.least_stack, usual.least_tree_stack], [2, 16]);
    }

    #[test]
    fn bad_pairs_are_refused_with_what_would_do() {
        for (text, words) in [
            ("bust=1", "\"bust\" is not a knob: use burst, alone,"),
            ("burst", "not NAME=VALUE"),
            ("burst=0", "use 1 to 65536"),
            ("burst=65537", "use 1 to 65536"),
            ("burst=-1", "use 1 to 65536"),
            ("end=", "use oldest or newest"),
            ("burst=1,burst=2", "set twice"),
        ] {
            let error = text.parse::<Knobs>().unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
        assert!(Knobs::new().set("burst", 1).unwrap().set("burst", "default").unwrap().is_empty());
    }
}
