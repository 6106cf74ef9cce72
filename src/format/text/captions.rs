//! Telling a title or a size line from a damaged row. In doubt it is a row, and so an error.

use super::fields;
use super::legend::Legend;
use crate::format::ReadError;

/// A line above or below the grid that is not a row as it stands.
pub(super) struct Stray {
    /// Counted from 0.
    pub(super) number: u64,
    pub(super) text: String,
    /// The line as a row, one character a cell.
    pub(super) cells: String,
    /// What is wrong with it as a row.
    pub(super) fault: ReadError,
}

impl Stray {
    /// Whether this is text about a grid of that width, and no part of it.
    pub(super) fn is_caption(&self, legend: &Legend, width: u64) -> bool {
        let (text, cells) = (self.text.trim(), self.cells.trim_matches(' '));
        let length = cells.chars().count() as u64;
        let filled = cells.chars().filter(|&c| c != ' ').count();
        let drawn = cells.chars().filter(|&c| c != ' ' && legend.draws(c)).count();
        let fits = length == width;
        // Rows printed by a program may have their outer brackets on lines of their own.
        if is_rule(text) || ["[", "]", "];"].contains(&text) {
            return true;
        }
        if let Some(numbers) = numbers(text) {
            let size = numbers.len() <= 2 && numbers.contains(&width);
            let few = numbers.len() <= 6 && !fits && (drawn == 0 || 2 * length <= width);
            return size || few || fields::counts_up(&numbers);
        }
        let walled = |end: Option<char>| end.is_some_and(|c| legend.walls.contains(c));
        let separated = text != cells;
        if fits && drawn > 0 && (separated || walled(cells.chars().last())) {
            return false;
        }
        let is_word = |word: &str| {
            let unknown = word.chars().any(|c| c.is_alphabetic() && !legend.has(c));
            unknown && word.chars().all(char::is_alphanumeric) && varied(word)
        };
        let unlike_a_row = 2 * drawn < filled;
        (drawn == 0 && text.contains(char::is_alphabetic) && varied(text))
            || (unlike_a_row && text.split(|c: char| !c.is_alphanumeric()).any(is_word))
            || (!fits && !separated && text.split_whitespace().any(is_word))
    }
}

/// Whether the line underlines a title or fences the grid.
pub(super) fn is_rule(text: &str) -> bool {
    text.len() >= 3 && "=-~`\"'".chars().any(|mark| text.chars().all(|c| c == mark))
}

/// Whether two different letters or digits appear: "WWWW" is a row of some other wall.
pub(super) fn varied(text: &str) -> bool {
    let mut characters = text.chars().filter(|c| c.is_alphanumeric());
    characters.next().is_some_and(|first| characters.any(|other| other != first))
}

/// The numbers of a line that has nothing else, such as `21 21`, `21x21` or `(1, 1)`.
fn numbers(text: &str) -> Option<Vec<u64>> {
    let parts = text.strip_prefix("# ").unwrap_or(text).split(|c| " \t,;x×()\"".contains(c));
    let numbers = parts.filter(|part| !part.is_empty()).map(|part| part.parse().ok());
    numbers.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty() && !text.starts_with('x'))
}
