//! What the characters of a text maze mean. A dialect is a legend, not a parser.

/// The characters of each kind of cell. A space is open too.
pub(super) struct Legend<'a> {
    pub(super) walls: &'a str,
    pub(super) open: &'a str,
    pub(super) starts: &'a str,
    pub(super) exits: &'a str,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Wall,
    Open,
    /// Open, but editors add and strip these at the end of a line.
    Space,
    Start,
    Exit,
}

impl Legend<'_> {
    pub(super) const HASHES: Legend<'static> =
        Legend { walls: "#", open: ".", starts: "SAsa", exits: "EBeb" };

    pub(super) fn meaning(&self, character: char) -> Option<Meaning> {
        let kinds = [
            (self.walls, Meaning::Wall),
            (self.open, Meaning::Open),
            (self.starts, Meaning::Start),
            (self.exits, Meaning::Exit),
            (" ", Meaning::Space),
        ];
        kinds.into_iter().find(|(all, _)| all.contains(character)).map(|(_, meaning)| meaning)
    }

    /// The legend in words, for an error.
    pub(super) fn describe(&self) -> String {
        let [walls, open, starts, exits] =
            [self.walls, self.open, self.starts, self.exits].map(list);
        format!("a wall is {walls}, open is a space or {open}, a start {starts}, an exit {exits}")
    }
}

/// The characters in quotes, with a letter in only one of its cases.
pub(super) fn list(characters: &str) -> String {
    let repeats = |c: &char| c.is_ascii_lowercase() && characters.contains(c.to_ascii_uppercase());
    let quoted = characters.chars().filter(|c| !repeats(c)).map(|c| format!("{c:?}"));
    quoted.collect::<Vec<_>>().join(" or ")
}
