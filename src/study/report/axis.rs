//! A chart's scales and their ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

use crate::report::grouped;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// From zero.
    Linear,
    Log,
    /// Ticks at the values themselves, evenly spaced: for what a study sweeps.
    Steps,
}

#[derive(Clone)]
pub struct Axis {
    scale: Scale,
    ticks: Vec<f64>,
    range: Range<f64>,
}

impl Axis {
    /// An axis that holds these values, of which there is at least one.
    pub fn new(scale: Scale, values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.filter(|&v| scale != Scale::Log || v > 0.0).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let [least, most] = [values.first(), values.last()].map(|end| end.copied().unwrap_or(1.0));
        let ticks = match scale {
            Scale::Steps => values,
            Scale::Linear => even(0.0, most.max(1.0)),
            // So short a stretch of a logarithmic scale has too few round numbers.
            Scale::Log if most / least < 4.0 => {
                even(least, most.max(least * 1.1)).into_iter().filter(|&tick| tick > 0.0).collect()
            }
            Scale::Log => {
                let within = |leads| -> Vec<f64> {
                    round_numbers(leads).filter(|tick| (least..=most).contains(tick)).collect()
                };
                let finer = [&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0][..], &[1.0, 2.0, 5.0], &[1.0, 3.0]];
                let fitting = finer.into_iter().map(within).find(|ticks| ticks.len() <= 8);
                fitting.unwrap_or_else(|| within(&[1.0]))
            }
        };
        let range = ticks
            .iter()
            .fold(least..most, |range, &tick| range.start.min(tick)..range.end.max(tick));
        Self { scale, ticks, range }
    }

    pub fn tick_count(&self) -> usize {
        self.ticks.len()
    }

    /// Where a value lies, from 0 to 1, with a margin at each end.
    fn place(&self, value: f64) -> f64 {
        let Range { start, end } = self.range();
        let share = match self.scale {
            Scale::Linear => value / end,
            Scale::Log => (value / start).ln() / (end / start).ln(),
            Scale::Steps => {
                let step = self.ticks.partition_point(|&tick| tick < value);
                return (step as f64 + 0.5) / self.ticks.len() as f64;
            }
        };
        (0.04 + 0.92 * share).clamp(0.0, 1.0)
    }
}

fn round_numbers(leads: &[f64]) -> impl Iterator<Item = f64> {
    (-9..19).flat_map(move |power| leads.iter().map(move |lead| lead * 10f64.powi(power)))
}

/// Multiples of a round number, from at most `least` to at least `most`.
fn even(least: f64, most: f64) -> Vec<f64> {
    let fits = |step: &f64| (most - least) / step <= 5.001;
    let step = round_numbers(&[1.0, 2.0, 5.0]).find(fits).unwrap_or(most);
    let (first, last) = ((least / step + 1e-6).floor(), (most / step - 1e-6).ceil());
    (first as u64..=last as u64).map(|multiple| multiple as f64 * step).collect()
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.place(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = if hint.weight().allow_light_points() { 0 } else { self.ticks.len() };
        self.ticks[..wanted].to_vec()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

/// With commas if it is large, and no needless digits if it is small.
pub fn number(value: f64) -> String {
    match value {
        1000.0.. => grouped(value.round() as u64),
        _ => format!("{}", value as f32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_the_axis_holds_the_values() {
        for (scale, values, ticks) in [
            (Scale::Linear, [3.0, 100.0], "0 20 40 60 80 100"),
            (Scale::Linear, [0.0, 0.0], "0 0.2 0.4 0.6 0.8 1"),
            (Scale::Log, [0.3, 7.0], "0.5 1 2 5"),
            (Scale::Log, [2.0, 900.0], "2 5 10 20 50 100 200 500"),
            (Scale::Log, [1.0, 1.7], "1 1.2 1.4 1.6 1.8"),
            (Scale::Log, [0.0, 1.0], "1 1.02 1.04 1.06 1.08 1.1"),
            (Scale::Log, [0.9, 4e4], "1 10 100 1,000 10,000"),
            (Scale::Log, [0.9, 3.5], "1 2 3 4"),
            (Scale::Steps, [16.0, 3.0], "3 16"),
        ] {
            let axis = Axis::new(scale, values.into_iter());
            assert_eq!(axis.ticks.iter().map(|&t| number(t)).collect::<Vec<_>>().join(" "), ticks);
            assert!(values.iter().all(|&value| (0.0..1.0).contains(&axis.place(value))));
        }
    }
}
