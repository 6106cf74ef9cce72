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
    pub(super) fn is_caption(&self, legend: &Legend, width: u64) -> bool {
        is_caption(&self.text, &self.cells, legend, width)
    }
}

/// A line that reads as a row with a digit for a marker, but could be a size such as `3 3`.
pub(super) struct Doubt {
    /// Counted from 0.
    pub(super) number: u64,
    pub(super) text: String,
    pub(super) cells: String,
}

/// Whether a line is text about a grid of that width, and no part of it. `cells` is the line as a
/// row, one character a cell.
pub(super) fn is_caption(text: &str, cells: &str, legend: &Legend, width: u64) -> bool {
    // A sheet pads its captions with blanks, so they look like sparse rows. But a caption begins
    // in the first column, and has no wall and no lone letter.
    if text != cells && cells.contains(' ') && cells.chars().count() as u64 == width {
        let is_cell = |c: char| c.is_alphabetic() || (legend.walls.contains(c) && c != ' ');
        if !cells.starts_with(|c: char| c == fields::NO_CELL || c.is_ascii_digit())
            || cells.contains(is_cell)
        {
            return false;
        }
    }
    let (text, cells) = (text.trim(), cells.trim_matches(' '));
    let length = cells.chars().count() as u64;
    let filled = cells.chars().filter(|&c| c != ' ').count();
    let drawn = cells.chars().filter(|&c| c != ' ' && legend.draws(c)).count();
    let fits = length == width;
    // Rows printed by a program may have their outer brackets on lines of their own.
    if is_rule(text) || ["[", "]", "];", "{", "}", "};"].contains(&text) {
        return true;
    }
    if let Some(numbers) = numbers(text) {
        let size = numbers.len() <= 2 && numbers.contains(&(width as f64));
        // A minus sign or a decimal point is no open cell.
        let has_cells = cells.chars().any(|c| c.is_ascii_digit() && legend.draws(c));
        let few = numbers.len() <= 6 && !fits && (!has_cells || 2 * length <= width);
        return size || few || fields::counts_up(&numbers);
    }
    let walled = |end: Option<char>| end.is_some_and(|c| legend.walls.contains(c));
    let separated = text != cells;
    if fits && drawn > 0 && (separated || walled(cells.chars().last())) {
        return false;
    }
    if fits && separated && cells.chars().all(char::is_alphabetic) {
        // Columns may be headed A, B, C. Other letters are cells.
        return cells.to_ascii_uppercase().chars().zip('A'..='Z').all(|(a, b)| a == b);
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

/// Whether the line underlines a title or fences the grid.
pub(super) fn is_rule(text: &str) -> bool {
    text.len() >= 3 && "=-~`\"'".chars().any(|mark| text.chars().all(|c| c == mark))
}

/// Whether two different letters or digits appear: "WWWW" is a row of some other wall.
pub(super) fn varied(text: &str) -> bool {
    let mut characters = text.chars().filter(|c| c.is_alphanumeric());
    characters.next().is_some_and(|first| characters.any(|other| other != first))
}

/// The numbers of a line that has nothing else, such as `21 21`, `21x21` or `(1, -2.5)`.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let parts = text.strip_prefix("# ").unwrap_or(text).split(|c| " \t,;|x×()\"".contains(c));
    let number = |part: &str| part.parse().ok().filter(|number: &f64| number.is_finite());
    let numbers = parts.filter(|part| !part.is_empty()).map(number);
    numbers.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty() && !text.starts_with('x'))
}
