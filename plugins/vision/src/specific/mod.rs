//! The steps that only specific vision takes, after section 7.2.2 of the report.

mod edges;
pub mod exposure;
pub mod hidden_ball;
pub mod hidden_beacons;
pub mod regions;

pub use edges::Edges;

/// Every so many of an image's values are enough for a quantile.
const STRIDE: usize = 13;

/// The value that this share of them are under.
fn quantile<T: Ord + Copy>(values: impl Iterator<Item = T>, share: f32) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    let place = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable(place).1)
}
