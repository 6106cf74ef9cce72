//! Summaries of samples. Each gives `None` for an empty one.

/// A value, and the range that a chart draws about it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The middle half of a sample, or a confidence interval.
    pub bar: [f64; 2],
    /// The least and the greatest of a sample, where they are of interest.
    pub whisker: [f64; 2],
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, bar: [value; 2], whisker: [value; 2] }
    }
}

/// The median, the quartiles and the extremes.
pub fn distribution(sample: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    let mut sorted: Vec<f64> = sample.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let last = sorted.len().checked_sub(1)? as f64;
    let [least, low, value, high, most] = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
        let place = share * last;
        let (below, above) = (sorted[place as usize], sorted[place.ceil() as usize]);
        below + (above - below) * place.fract()
    });
    Some(Estimate { value, bar: [low, high], whisker: [least, most] })
}

/// The median and the quartiles.
pub fn median(sample: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    distribution(sample).map(|all| Estimate { whisker: all.bar, ..all })
}

/// The geometric mean and the quartiles. Unlike medians, these means of factors multiply to the
/// mean of the products.
pub fn geometric_mean(sample: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    let sample: Vec<f64> = sample.into_iter().collect();
    let value = (sample.iter().map(|value| value.ln()).sum::<f64>() / sample.len() as f64).exp();
    Some(Estimate { value, ..median(sample)? })
}

/// A share in percent, with its 95% Wilson score interval for this many independent trials.
pub fn percentage(share: f64, trials: usize) -> Option<Estimate> {
    let (n, z2) = (trials as f64, 1.96f64.powi(2));
    let centre = (share * n + z2 / 2.0) / (n + z2);
    let reach = (z2 * (n * share * (1.0 - share) + z2 / 4.0)).sqrt() / (n + z2);
    let bar = [centre - reach, centre + reach].map(|end| 100.0 * end.clamp(0.0, 1.0));
    (trials > 0).then_some(Estimate { value: 100.0 * share, bar, whisker: bar })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_interpolated() {
        let expected = Estimate { value: 4.0, bar: [2.5, 6.0], whisker: [1.0, 9.0] };
        assert_eq!(distribution([9.0, 1.0, 5.0, 3.0]), Some(expected));
        assert_eq!(distribution([7.0]), Some(Estimate::exact(7.0)));
        assert_eq!((distribution([]), geometric_mean([])), (None, None));
        assert!((geometric_mean([1.0, 1.0, 8.0]).unwrap().value - 2.0).abs() < 1e-12);
    }

    #[test]
    fn wilson_intervals_stay_wide_at_the_extremes() {
        let tenths = |share, trials| {
            percentage(share, trials).unwrap().bar.map(|end| (end * 10.0).round() as u32)
        };
        assert_eq!(tenths(0.5, 100), [404, 596]);
        assert_eq!(tenths(0.0, 10), [0, 278]);
        assert_eq!(tenths(1.0, 10), [722, 1000]);
    }
}
