//! Arrays as Python, NumPy, C and Java spell them, respelt as JSON. Every byte keeps its place, so
//! that a fault is reported where the file has it.

use super::{SAMPLE_BYTES, captions};

/// The most levels of brackets.
pub(super) const DEEPEST: usize = 127;

/// Whether only words and a declaration, such as `int maze[9][9] =`, come before that bracket.
pub(super) fn may_begin_at(sample: &str, bracket: usize) -> bool {
    let before = &sample[..bracket];
    let (above, lead) = before.split_at(before.rfind(['\n', '\r']).unwrap_or(0));
    let lead = lead.trim();
    // A type or a name may stand right before a brace: `new int[][] {`.
    let declares = sample[bracket..].starts_with('{') && lead.contains(char::is_alphabetic);
    let led = lead.is_empty() || lead.ends_with(['=', '(', ':']) || declares;
    led && !lead.contains('{') && !is_comment(lead) && are_words(above.as_bytes())
}

/// Whether every line is a title, a fence or a scrap of code, and so no row of a maze.
pub(super) fn are_words(text: &[u8]) -> bool {
    let is_word = |word: &str| word.len() > 2 && captions::varied(word);
    let is_plain = |line: &str| {
        let line = line.trim_start_matches([')', '}', ';', ' ', '\t']).trim();
        let has_word = line.split(|c: char| !c.is_alphabetic()).any(is_word);
        let has_array = (line.contains('[') && !line.ends_with(['=', ']']))
            || line.contains("{{")
            || line.contains("[[");
        line.is_empty() || captions::is_rule(line) || is_comment(line) || (has_word && !has_array)
    };
    text.len() <= SAMPLE_BYTES && String::from_utf8_lossy(text).lines().all(is_plain)
}

fn is_comment(line: &str) -> bool {
    ["//", "/*", "*/"].iter().any(|mark| line.starts_with(mark))
}

/// The length of the comment that the text begins with, if it does.
fn comment(text: &[u8]) -> Option<usize> {
    let line = || memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    match text {
        [b'/', b'*', rest @ ..] => {
            Some(memchr::memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4))
        }
        [b'/', b'/', ..] => Some(line()),
        // Before a comma or a bracket, this is a wall that lacks its quotes.
        [b'#', next, ..] if !b",]}".contains(next) => Some(line()),
        _ => None,
    }
}

/// Respells the first array or object in `text`, and leaves the rest. Valid JSON keeps its cells.
/// Tells whether the value ends within the text, or fails with the byte that is too deep.
pub(super) fn respell(text: &mut [u8]) -> Result<bool, usize> {
    let (mut quote, mut escaped) = (None, false);
    // The places of the brackets that are still open.
    let mut open = Vec::new();
    // The last byte that is neither white space nor in a string.
    let mut last = 0;
    for at in 0..text.len() {
        let byte = text[at];
        if let Some(mark) = quote {
            if byte == mark && !escaped {
                (text[at], quote) = (b'"', None);
            }
            escaped = byte == b'\\' && !escaped;
            continue;
        }
        if let Some(length) = comment(&text[at..]) {
            let blanked = text[at..at + length].iter_mut();
            blanked.filter(|byte| !byte.is_ascii_whitespace()).for_each(|byte| *byte = b' ');
        }
        if text[at].is_ascii_whitespace() {
            continue;
        }
        // NumPy puts only white space between values.
        let after_value = !open.is_empty() && !b"[{,:".contains(&text[last]);
        if after_value && text[at - 1] == b' ' && !b"]}),:".contains(&byte) {
            text[at - 1] = b',';
        }
        let before_digit = text.get(at + 1).is_some_and(u8::is_ascii_digit);
        match byte {
            b'"' | b'\'' => (text[at], quote) = (b'"', Some(byte)),
            b'[' | b'{' | b'(' if open.len() == DEEPEST => return Err(at),
            // Brackets of any kind hold an array, until a colon shows that they hold an object.
            b'[' | b'{' | b'(' => {
                text[at] = b'[';
                open.push(at);
            }
            b':' if let Some(&bracket) = open.last() => text[bracket] = b'{',
            b']' | b'}' | b')' => {
                if text[last] == b',' {
                    text[last] = b' ';
                }
                let is_object = open.pop().is_some_and(|bracket| text[bracket] == b'{');
                text[at] = if is_object { b'}' } else { b']' };
            }
            b'T' | b'F' => text[at].make_ascii_lowercase(),
            b'.' if text[last].is_ascii_digit() && last + 1 == at && !before_digit => {
                text[at] = b' ';
                continue;
            }
            _ => {}
        }
        if open.is_empty() {
            return Ok(true);
        }
        last = at;
    }
    Ok(false)
}
