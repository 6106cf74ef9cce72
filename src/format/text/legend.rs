//! What the characters of a text maze mean. A dialect is a legend, not a parser.

use crate::base::message::message;
use crate::format::ReadError;
use crate::{Hint, Message};

/// The characters of each kind of cell. A space that is none of them is [`Meaning::Space`].
#[derive(Debug, Clone, Default)]
pub(super) struct Legend {
    pub(super) walls: String,
    pub(super) open: String,
    pub(super) starts: String,
    pub(super) exits: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Wall,
    Open,
    /// Open, but editors add and strip these at the end of a line.
    Space,
    Start,
    Exit,
}

impl Legend {
    /// A legend with the usual markers.
    pub(super) fn new(walls: &str, open: &str) -> Self {
        Self::marked(walls, open, "SAsa", "EBGFebgf")
    }

    /// The legend of a matrix, in which 2 and 3 are markers too.
    pub(super) fn of_matrix(wall: &str, open: &str) -> Self {
        let usual = Self::new(wall, open);
        Self { starts: usual.starts + "2", exits: usual.exits + "3", ..usual }
    }

    pub(super) fn marked(walls: &str, open: &str, starts: &str, exits: &str) -> Self {
        Self { walls: walls.into(), open: open.into(), starts: starts.into(), exits: exits.into() }
    }

    /// How each kind is given, and its characters.
    pub(super) fn kinds(&self) -> [(Hint, &str); 4] {
        [
            (Hint::WallChars, &self.walls),
            (Hint::OpenChars, &self.open),
            (Hint::StartChars, &self.starts),
            (Hint::ExitChars, &self.exits),
        ]
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.kinds().iter().any(|(_, all)| all.contains(character))
    }

    /// This legend as the user amends it. Open characters are added; the other kinds replace.
    pub(super) fn amended(self, given: &Self) -> Self {
        let free = |all: &str| all.chars().filter(|&c| !given.has(c)).collect::<String>();
        let markers = |given: &str, usual: &str| match given {
            "" => free(usual),
            _ => given.to_owned() + &free(&(given.to_uppercase() + &given.to_lowercase())),
        };
        Self {
            walls: if given.walls.is_empty() { free(&self.walls) } else { given.walls.clone() },
            open: free(&self.open) + &given.open,
            starts: markers(&given.starts, &self.starts),
            exits: markers(&given.exits, &self.exits),
        }
    }

    pub(super) fn refuse_two_meanings(&self) -> Result<(), ReadError> {
        let kinds = self.kinds();
        for (i, (kind, all)) in kinds.iter().enumerate() {
            for (other, others) in &kinds[i + 1..] {
                if let Some(both) = all.chars().find(|&c| others.contains(c)) {
                    let message = message!(format!("{both:?} is in "), *kind, " and ", *other);
                    return Err(ReadError::invalid(message));
                }
            }
        }
        Ok(())
    }

    pub(super) fn meaning(&self, character: char) -> Option<Meaning> {
        let kinds = [
            (self.walls.as_str(), Meaning::Wall),
            // Text pasted from a web page has no-break spaces.
            (" \u{a0}", Meaning::Space),
            (&self.open, Meaning::Open),
            (&self.starts, Meaning::Start),
            (&self.exits, Meaning::Exit),
        ];
        kinds.into_iter().find(|(all, _)| all.contains(character)).map(|(_, meaning)| meaning)
    }

    /// Whether the character is a wall or an open cell that can be seen.
    pub(super) fn draws(&self, character: char) -> bool {
        matches!(self.meaning(character), Some(Meaning::Wall | Meaning::Open))
    }
}

/// What to say of a character that no legend has.
pub(super) fn unknown(character: char) -> Message {
    match character {
        '\0' | char::REPLACEMENT_CHARACTER => {
            "this is neither a known kind of image nor text in UTF-8, or UTF-16 with a BOM".into()
        }
        _ => message!(
            format!("unknown character {character:?}: say what it is with "),
            Hint::WallChars,
            ", ",
            Hint::OpenChars,
            ", ",
            Hint::StartChars,
            " or ",
            Hint::ExitChars
        ),
    }
}

/// The characters in quotes, with a letter in only one of its cases.
pub(super) fn list(characters: &str) -> String {
    let repeats = |c: &char| c.is_ascii_lowercase() && characters.contains(c.to_ascii_uppercase());
    let quoted = characters.chars().filter(|c| !repeats(c)).map(|c| format!("{c:?}"));
    quoted.collect::<Vec<_>>().join(" or ")
}
