//! Summaries of what trials gave.

pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}

pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or(f32::NAN)
}

pub fn share(outcomes: impl Iterator<Item = bool>) -> f32 {
    mean(outcomes.map(f32::from))
}

pub fn root_mean_square(values: impl Iterator<Item = f32>) -> f32 {
    mean(values.map(|value| value * value)).sqrt()
}

/// The standard deviation of errors about zero. Two thirds of a normal spread lie within it, and a wild miss does not move that.
pub fn spread(errors: impl Iterator<Item = f32>) -> f32 {
    quantile(errors.map(f32::abs), 0.68)
}
