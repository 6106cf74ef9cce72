//! Arrays as Python and NumPy print them, respelt as JSON. Every byte keeps its place, so that a
//! fault is reported where the file has it.

/// Respells the first array or object in `text`, and leaves the rest. Valid JSON is unchanged.
pub(super) fn respell(text: &mut [u8]) {
    let (mut depth, mut quote, mut escaped) = (0_usize, None, false);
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
        if byte.is_ascii_whitespace() {
            continue;
        }
        // NumPy puts only white space between values.
        let after_value = depth > 0 && !b"[{,:".contains(&text[last]);
        if after_value && text[at - 1] == b' ' && !b"]},:".contains(&byte) {
            text[at - 1] = b',';
        }
        let before_digit = text.get(at + 1).is_some_and(u8::is_ascii_digit);
        match byte {
            b'"' | b'\'' => (text[at], quote) = (b'"', Some(byte)),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => {
                if text[last] == b',' {
                    text[last] = b' ';
                }
                depth = depth.saturating_sub(1);
            }
            b'T' | b'F' => text[at].make_ascii_lowercase(),
            b'.' if text[last].is_ascii_digit() && last + 1 == at && !before_digit => {
                text[at] = b' ';
                continue;
            }
            _ => {}
        }
        if depth == 0 {
            return;
        }
        last = at;
    }
}
