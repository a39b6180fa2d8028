//! Flat shapes: the carpet and its lines, the boards and the nets.

use nalgebra::{Isometry3, Point3, Vector3};
use wide::f32x8;

use super::canvas::{Canvas, Dab, Finish, ONE, ZERO};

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

    pub fn draw(&self, canvas: &mut Canvas, pitch_to_lens: &Isometry3<f32>) {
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
        let (nearness, color) = (normal / offset, self.finish.splat());
        if !edges.iter().chain([&nearness]).all(|plane| plane.sum().is_finite()) {
            return;
        }
        for row in rows {
            let up = canvas.up(row);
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
            canvas.paint(row, canvas.blocks(most_left, least_left), self.finish.class, |left| {
                let inside = |edge: usize| (left * insides[edge].1 + insides[edge].0).fast_min(ONE);
                // Taking opposite edges together keeps a line that is thinner than a pixel as faint as it should be.
                let between = |edge: usize| (inside(edge) + inside(edge + 2) - ONE).fast_max(ZERO);
                let nearness = left * nearness.y + f32x8::splat(nearness.x + nearness.z * up);
                Some(Dab { color, cover: between(0) * between(1) * self.opacity, nearness })
            });
        }
    }
}
