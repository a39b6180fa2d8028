//! The fused evidence about the ball, as a heat map.

use bevy::prelude::*;
use robosoccer_fusion::{Masses, Region, Subset};
use robosoccer_model::Xy;

use super::sheet::{COLD, HEIGHT, HOT};
use crate::solids::{join, painted};

/// The regions' edges cut the carpet into cells, within each of which every place is as plausible as any other.
pub fn mesh(evidence: &Masses<Region>) -> Option<Mesh> {
    let regions = || evidence.focal().iter().map(|(region, _)| region).filter(|&&region| region != Region::FRAME);
    let [xs, ys] = [|region: &Region| [region.low.x, region.high.x], |region: &Region| [region.low.y, region.high.y]]
        .map(|ends| {
            let mut edges: Vec<_> = regions().flat_map(ends).collect();
            edges.sort_by(f32::total_cmp);
            edges.dedup();
            edges
        });
    let mut cells = Vec::new();
    for (&[left, right], &[near, far]) in xs.array_windows().flat_map(|xs| ys.array_windows().map(move |ys| (xs, ys))) {
        let middle = Xy::new(left + right, near + far) / 2.0;
        let support = evidence.plausibility(&Region::square(middle, 0.0)) - evidence.mass(&Region::FRAME);
        if support > 0.0 {
            let cell = painted(COLD.mix(&HOT, support.sqrt()), Rectangle::new(right - left, far - near));
            cells.push(cell.translated_by(Vec3::new(middle.x, middle.y, HEIGHT)));
        }
    }
    (!cells.is_empty()).then(|| join(cells))
}
