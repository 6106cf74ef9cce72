//! Numbers, as summaries write them.

/// A number and its noun.
///
/// ```
/// use mazerace::report::count;
/// assert_eq!([count(1, "step"), count(24668, "step")], ["1 step", "24,668 steps"]);
/// ```
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
