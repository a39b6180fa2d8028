//! Region merging. Every pixel starts as a region, and neighbours of like colour merge, those on the weakest edges first.

use imageproc::union_find::DisjointSetForest;
use nalgebra::Vector3;
use robosoccer_core::YCbCr;

use super::{Edges, STRIDE, quantile};

/// Regions merge if their colours differ by less than this many levels, and this many standard deviations of noise besides.
const ALIKE: f32 = 6.0;
const CHANCE: f32 = 3.0;
/// Shading changes Y more than Cb and Cr.
const WEIGHTS: Vector3<f32> = Vector3::new(0.5, 1.0, 1.0);

#[derive(Clone, Copy)]
struct Region {
    color: Vector3<f32>,
    /// One over its area.
    smallness: f32,
}

/// Gives each pixel the mean colour of its region, which has far less noise.
pub fn flatten(pixels: &[YCbCr], edges: &Edges) -> Vec<YCbCr> {
    let (width, strengths) = (edges.strength.width() as usize, edges.strength.as_raw());
    let noise = noise(pixels);
    let single = |pixel: &YCbCr| Region { color: pixel.channels().map(f32::from).into(), smallness: 1.0 };
    let (mut regions, mut sets) = (Vec::from_iter(pixels.iter().map(single)), DisjointSetForest::new(pixels.len()));
    let mut by_strength = vec![Vec::new(); 16];
    strengths.iter().enumerate().for_each(|(pixel, &strength)| by_strength[usize::from(strength / 16)].push(pixel));
    for pixel in by_strength.into_iter().flatten() {
        let (left, above) = ((pixel % width > 0).then(|| pixel - 1), pixel.checked_sub(width));
        for neighbour in left.into_iter().chain(above) {
            let (one, other) = (sets.root(pixel), sets.root(neighbour));
            if one != other
                && let Some(both) = regions[one].with(regions[other], noise)
            {
                sets.union(one, other);
                regions[sets.root(one)] = both;
            }
        }
    }
    (0..pixels.len())
        .map(|pixel| YCbCr::new(regions[sets.root(pixel)].color.map(|level| (level + 0.5) as u8).into()))
        .collect()
}

/// Its standard deviation, in levels of a channel.
fn noise(pixels: &[YCbCr]) -> f32 {
    let step = |[one, next]: &[YCbCr; 2]| {
        (1..3).map(|part| u16::from(one.channels()[part].abs_diff(next.channels()[part]))).sum::<u16>()
    };
    // The median of such steps is about twice that.
    f32::from(quantile(pixels.array_windows().step_by(STRIDE).map(step), 0.5).unwrap_or_default()) / 2.0
}

impl Region {
    /// The two as one, if they are alike.
    fn with(self, other: Self, noise: f32) -> Option<Self> {
        let (gap, smallness) = (other.color - self.color, self.smallness + other.smallness);
        let is_alike =
            gap.component_mul(&WEIGHTS).norm_squared() < ALIKE * ALIKE + (CHANCE * noise).powi(2) * smallness;
        is_alike.then(|| {
            let others_share = self.smallness / smallness;
            Self { color: self.color + gap * others_share, smallness: other.smallness * others_share }
        })
    }
}
