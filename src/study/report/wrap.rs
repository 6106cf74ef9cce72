//! Breaking a title into lines. SVG does not wrap text, and the reader's font is unknown.

/// Lines of at most this many ems, which together are the whole text. They end between words
/// where that leaves them at least half full.
pub fn lines(mut text: &str, ems: f64) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (mut used, mut gap, mut end) = (0.0, None, text.len());
        for (at, letter) in text.char_indices() {
            used += width(letter);
            if used > ems && at > 0 {
                end = gap.unwrap_or(at);
                break;
            }
            if matches!(letter, ' ' | '/' | '-' | '_') && used > ems / 2.0 {
                gap = Some(at + 1);
            }
        }
        let (line, rest) = text.split_at(end);
        lines.push(line);
        text = rest;
    }
    lines
}

/// In ems, and enough for a wide bold font.
fn width(letter: char) -> f64 {
    match letter {
        // Marks that join the letter before.
        '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' | '\u{200d}' | '\u{fe0f}' => 0.0,
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '/' | '\'' => 0.38,
        'f' | 'r' | 't' | '-' | '_' | '(' | ')' => 0.5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.11,
        'a'..='z' | '0'..='9' => 0.72,
        ..='~' => 0.88,
        // Most emoji.
        '\u{2600}'..='\u{27bf}' | '\u{10000}'.. => 1.3,
        _ => 1.05,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_gaps_or_else_anywhere_and_lose_nothing() {
        assert_eq!(lines("braided, 65x65", 26.0), ["braided, 65x65"]);
        assert_eq!(lines("mazes/large/one", 6.0), ["mazes/", "large/one"]);
        assert_eq!(lines("迷路迷路迷", 2.2), ["迷路", "迷路", "迷"]);
        assert_eq!(lines("WW", 0.5), ["W", "W"]);
    }
}
