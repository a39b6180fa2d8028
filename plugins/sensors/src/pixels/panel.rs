//! Flat shapes: the carpet and its lines, the boards and the nets.

use fearless_simd::prelude::*;
use nalgebra::{Isometry3, Point3, Vector3};

use super::canvas::{Canvas, Dab, Finish};
use super::lanes::{Lanes, Trio};

/// A parallelogram.
#[derive(Clone, Copy)]
pub struct Panel {
    /// In order round it.
    pub corners: [Point3<f32>; 4],
    pub finish: Finish,
    /// The share of what is behind it that it hides.
    pub opacity: f32,
}

impl Panel {
    /// From its centre, and half of each side.
    pub fn new(centre: Vector3<f32>, [along, across]: [Vector3<f32>; 2], finish: Finish) -> Self {
        let corners = [along + across, across - along, -along - across, along - across];
        Self { corners: corners.map(|corner| (centre + corner).into()), finish, opacity: 1.0 }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, canvas: &mut Canvas, pitch_to_lens: &Isometry3<f32>) {
        let corners = self.corners.map(|corner| (pitch_to_lens * corner).coords);
        let (low, high) =
            corners.iter().fold((corners[0], corners[0]), |(low, high), corner| (low.inf(corner), high.sup(corner)));
        let Some((rows, _)) = canvas.window(low, high) else { return };
        let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[1]));
        let offset = normal.dot(&corners[0]);
        // Each edge and the lens lie in a plane. These give, for a ray, the share of its pixel that is inside that plane.
        let focal = canvas.lens.focal;
        let edges: [_; 4] = std::array::from_fn(|edge| {
            let plane = corners[edge].cross(&corners[(edge + 1) % 4]) * offset.signum();
            let per_pixel = ((plane.y / focal.x).powi(2) + (plane.z / focal.y).powi(2)).sqrt();
            plane / per_pixel + Vector3::x() / 2.0
        });
        let (nearness, color) = (normal / offset, Trio::splat(simd, self.finish.albedo));
        if !edges.iter().chain([&nearness]).all(|plane| plane.sum().is_finite()) {
            return;
        }
        for row in rows {
            let up = canvas.ups[row];
            let insides = edges.map(|edge| (edge.x + edge.z * up, edge.y));
            let (mut most_left, mut least_left) = (f32::MAX, f32::MIN);
            for (middle, slope) in insides {
                if slope.is_sign_positive() {
                    least_left = least_left.max(-middle / slope);
                } else {
                    most_left = most_left.min(-middle / slope);
                }
            }
            if most_left < least_left {
                continue;
            }
            canvas.paint(
                simd,
                (row, canvas.blocks(most_left, least_left)),
                self.finish.class,
                #[inline(always)]
                |Trio([_, left, _])| {
                    // Taking opposite edges together keeps a line that is thinner than a pixel as faint as it should be.
                    let mut cover = Lanes::splat(simd, self.opacity);
                    for (one, other) in [(insides[0], insides[2]), (insides[1], insides[3])] {
                        cover *= ((left * one.1 + one.0).min(1.0) + (left * other.1 + other.0).min(1.0) - 1.0).max(0.0);
                    }
                    Some(Dab { color, cover, nearness: left * nearness.y + (nearness.x + nearness.z * up) })
                },
            );
        }
    }
}
