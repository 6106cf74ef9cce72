//! Summaries of samples. An empty one has no estimate.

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

/// Unlike medians, these means of factors multiply to the mean of the products.
pub fn geometric_mean(sample: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = sample.len() as f64;
    (sample.map(f64::ln).sum::<f64>() / count).exp()
}

/// The geometric mean of independent factors, with Student's 95% interval. If they all have the mean
/// of the `bases` in them, its error counts too. With a single factor or base, the bar has no width.
pub fn mean_factor(factors: &[f64], bases: Option<&[f64]>) -> Option<Estimate> {
    factors.first()?;
    let value = geometric_mean(factors.iter().copied());
    let samples = || [factors].into_iter().chain(bases);
    let freedom = samples().map(<[f64]>::len).min()? - 1;
    if freedom == 0 {
        return Some(Estimate::exact(value));
    }
    let reach = (student(freedom) * samples().map(squared_error).sum::<f64>().sqrt()).exp();
    let bar = [value / reach, value * reach];
    Some(Estimate { value, bar, whisker: bar })
}

/// The variance of the mean of the logarithms.
fn squared_error(sample: &[f64]) -> f64 {
    let (count, mean) = (sample.len() as f64, geometric_mean(sample.iter().copied()));
    sample.iter().map(|value| (value / mean).ln().powi(2)).sum::<f64>() / (count - 1.0) / count
}

/// The 97.5th percentile of Student's distribution: from a table, and then by Fisher's expansion.
fn student(freedom: usize) -> f64 {
    let n = freedom as f64;
    let expansion = 1.96 + 2.372 / n + 2.823 / n.powi(2) + 2.556 / n.powi(3);
    [12.706, 4.303, 3.182, 2.776, 2.571].get(freedom - 1).copied().unwrap_or(expansion)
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
        assert_eq!((distribution([]), mean_factor(&[], None)), (None, None));
        assert!((geometric_mean([1.0, 1.0, 8.0].into_iter()) - 2.0).abs() < 1e-12);
    }

    #[test]
    fn students_percentiles_match_the_tables() {
        for (freedom, percentile) in [(6, 2.447), (9, 2.262), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - percentile).abs() < 0.002, "{freedom}");
        }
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
