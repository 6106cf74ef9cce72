//! Guessing from the first lines what the characters mean and how the cells are set out. A wrong
//! guess ends in an error, since the whole text is then held to it.

use super::kinds::{Kind, Layout};
use super::legend::Legend;
use super::{drawing, fields};
use crate::Hint;
use crate::base::message::message;
use crate::format::{ReadError, ReadOptions};

/// The walls of character grids. A file uses one kind; the others could be anything in it.
const WALLS: [&str; 8] = ["#", "%", "@", "Xx", "█", "▓", "■", "⬛"];
const OPEN: &str = ".·░□⬜";
/// Open only among walls, since they also underline titles.
const DASHES: &str = "-_";

pub(super) struct Dialect {
    pub(super) legend: Legend,
    pub(super) layout: Layout,
    pub(super) kind: Kind,
}

impl Dialect {
    /// `whole` tells whether the sample is all of the text.
    pub(super) fn guess(
        sample: &str,
        whole: bool,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let given = &options.text.legend;
        let body = body(sample);
        let lines: Vec<&str> = body.lines().collect();
        let count = |set: &str| set.chars().map(|c| body.matches(c).count()).sum::<usize>();

        let commonest = WALLS.into_iter().rev().max_by_key(|walls| count(walls)).unwrap_or("#");
        let walls = if given.walls.is_empty() { commonest } else { &given.walls };
        let drawn = count(walls) + count(OPEN);
        let digits = count("01");
        let is_matrix = match given.walls.as_str() {
            "" => digits > drawn,
            walls => walls.contains(['0', '1']),
        };
        if options.shading.invert && !(is_matrix && given.walls.is_empty()) {
            let message = message!(
                Hint::Invert,
                " is for images and 0/1 matrices: give ",
                Hint::WallChars,
                " and ",
                Hint::OpenChars,
                " alone"
            );
            return Err(ReadError::invalid(message));
        }
        if given.walls.is_empty()
            && let Some(legend) = drawing::legend(&lines, count(walls).max(digits))
        {
            let legend = legend.amended(given);
            return Ok(Self { legend, layout: Layout::Drawing, kind: Kind::Characters });
        }

        let among_walls = |set: &[char]| {
            lines.iter().any(|line| line.contains(set) && line.contains(|c| walls.contains(c)))
        };
        let dashes = DASHES.chars().filter(|&dash| !whole || among_walls(&[dash]));
        let open: String = OPEN.chars().chain(dashes).collect();
        let player = sample.lines().any(|line| {
            let line = line.trim();
            line.starts_with('%') && line.ends_with('%') && line.matches(['P', 'p']).count() == 1
        });
        let sized = sample.to_ascii_lowercase().contains("height");
        let (kind, legend) = if is_matrix {
            let zero_is_wall =
                options.shading.invert || given.walls.contains('0') || given.open == "1";
            let [wall, open] = if zero_is_wall { ["0", "1"] } else { ["1", "0"] };
            (Kind::Matrix, Legend::of_matrix(wall, open))
        } else if walls == "%" && player {
            // Capsules and ghosts stand on open cells.
            (Kind::PacMan, Legend::marked("%", "-oG1234", "Pp", "."))
        } else if sized && count("@T") > count(walls).saturating_sub(1) && count("@T") > 0 {
            // A Moving AI map under someone's own header.
            (Kind::Characters, Legend::new("@OTW", &open))
        } else if count(walls) == 0 && !whole {
            (Kind::Characters, Legend::new(&WALLS.concat(), &open))
        } else {
            (Kind::Characters, Legend::new(walls, &open))
        };
        let legend = legend.amended(given);
        Ok(Self { layout: layout(&lines, &legend, kind), legend, kind })
    }
}

/// The sample without the lines that have words, as long as others are left.
fn body(sample: &str) -> String {
    let plain = fields::TRUTHS.iter().fold(sample.to_owned(), |text, (word, digit)| {
        text.replace(word, digit.encode_utf8(&mut [0; 4]))
    });
    let has_word = |line: &str| {
        let differ = |w: &[u8]| w[0] != w[1] && w[1] != w[2] && w[0] != w[2];
        line.as_bytes().windows(3).any(|w| w.iter().all(u8::is_ascii_alphabetic) && differ(w))
    };
    let mut lines: Vec<&str> = plain.split(['\n', '\r']).filter(|l| !l.trim().is_empty()).collect();
    if !lines.iter().all(|line| has_word(line)) {
        lines.retain(|line| !has_word(line));
    }
    lines.join("\n")
}

fn layout(lines: &[&str], legend: &Legend, kind: Kind) -> Layout {
    let mut rows: Vec<&str> =
        lines.iter().copied().filter(|line| line.contains(|c| legend.draws(c))).collect();
    if rows.is_empty() {
        rows = lines.to_vec();
    }
    let mostly = |separator: char| {
        // Tabs round a row are an indent, but round a lone cell they part it from blank ones.
        let parted = |row: &&&str| {
            let lone = separator == '\t' && row.trim().chars().nth(1).is_none();
            if lone { row.contains(separator) } else { row.trim().contains(separator) }
        };
        let bytes: usize = rows.iter().filter(parted).map(|row| row.len()).sum();
        !legend.has(separator) && 2 * bytes > rows.iter().map(|row| row.len()).sum()
    };
    // A comma beside semicolons is a decimal point.
    if let Some(separator) = b";,\t|".iter().find(|&&separator| mostly(separator.into())) {
        return Layout::Fields(*separator);
    }
    if !mostly(' ') {
        return Layout::Packed;
    }
    // With no zeros, rows that have fewer ones have spaces for their open cells.
    let words = |row: &&str| row.split_whitespace().count();
    let has_open = rows.iter().any(|row| row.contains(|c| legend.open.contains(c)));
    if kind == Kind::Matrix && (has_open || rows.iter().all(|row| words(row) == words(&rows[0]))) {
        return Layout::Words;
    }
    // A few cells out of step are damage to report, not a reason to read the gaps as corridors.
    let (mut filled, mut touching, mut open) = ([0; 2], 0, 0);
    for row in &rows {
        let mut last = ' ';
        for (column, cell) in row.chars().enumerate() {
            filled[column % 2] += usize::from(cell != ' ');
            touching += usize::from(cell != ' ' && last != ' ');
            open += usize::from(cell != ' ' && legend.open.contains(cell));
            last = cell;
        }
    }
    let all = filled[0] + filled[1];
    let area = rows.len() * rows.iter().map(|row| row.trim().chars().count()).max().unwrap_or(0);
    let dotted = |row: &&str| {
        let words = row.split(' ').map(|word| word.chars().count() == 1);
        words.collect::<Vec<_>>().windows(3).any(|three| three == [true; 3])
    };
    if open > 0 && 5 * touching <= all && 5 * all >= 2 * area {
        Layout::Words
    } else if rows.len() >= 3 && 10 * filled[0].min(filled[1]) <= all && dotted(&rows[0]) {
        Layout::Spaced(usize::from(filled[1] > filled[0]))
    } else {
        Layout::Packed
    }
}
