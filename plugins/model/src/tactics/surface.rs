//! How much each place on the pitch matters, kept on a lattice so that it is quick to blend and to search.

use crate::frame::Field;
use crate::{PitchSpec, Xy};

const ALONG: usize = 21;
const ACROSS: usize = 19;

/// A value at each point of a lattice that spans the pitch, whatever its size.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface(Vec<f32>);

impl Default for Surface {
    fn default() -> Self {
        Self(vec![0.0; ALONG * ACROSS])
    }
}

impl Surface {
    /// The lattice's points along the pitch, and across it.
    pub const SIZE: [usize; 2] = [ALONG, ACROSS];

    /// From a function of a point's index, and of its place as shares of half the pitch's length and width.
    pub(crate) fn from_fn(mut value: impl FnMut(usize, [f32; 2]) -> f32) -> Self {
        Self((0..ALONG * ACROSS).map(|index| value(index, Self::shares(index))).collect())
    }

    #[inline]
    pub(crate) fn shares(index: usize) -> [f32; 2] {
        [(index / ACROSS, ALONG), (index % ACROSS, ACROSS)]
            .map(|(at, count)| 2.0 * at as f32 / (count - 1) as f32 - 1.0)
    }

    /// The values, a row across the pitch at a time, from the own goal line on and from right to left.
    pub fn values(&self) -> &[f32] {
        &self.0
    }

    /// Each point on this pitch, with its value, in the same order.
    pub fn points(&self, pitch: &PitchSpec) -> impl Iterator<Item = (Xy<Field>, f32)> {
        self.0.iter().enumerate().map(|(index, &value)| {
            let [x, y] = Self::shares(index);
            (Xy::new(x * pitch.length, y * pitch.width) / 2.0, value)
        })
    }

    /// The value at the lattice's nearest point.
    pub fn at(&self, place: Xy<Field>, pitch: &PitchSpec) -> f32 {
        let nearest = |share: f32, count: usize| ((share + 0.5).clamp(0.0, 1.0) * (count - 1) as f32).round() as usize;
        self.0[nearest(place.x / pitch.length, ALONG) * ACROSS + nearest(place.y / pitch.width, ACROSS)]
    }

    /// Adds another, times a weight.
    pub fn add(&mut self, other: &Self, weight: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, value)| *sum += weight * value);
    }
}
