//! The values that the flags of several commands take.

use std::num::NonZeroU32;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazerace::{Algorithm, Solver};

pub fn algorithms() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::ALL.iter().map(|algorithm| algorithm.name()))
        .try_map(|name| name.parse::<Algorithm>())
}

pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=Solver::MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("use a whole number from 1 to {}", Solver::MAX_THREADS))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("use a number of seconds, such as 10 or 0.5")
}

pub fn size(text: &str) -> Result<(u64, u64), &'static str> {
    let side = |part: &str| part.trim().parse().ok();
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    sides.ok_or("write the width and height in cells as WxH, such as 4097x4097")
}

pub fn scale(text: &str) -> Result<NonZeroU32, &'static str> {
    let scale = text.parse().ok().filter(|scale: &NonZeroU32| scale.get() <= 256);
    scale.ok_or("use a whole number of pixels from 1 to 256")
}
