//! Round shapes: the ball, the parts of robots, goal frames and beacons, and their shadows.

use std::ops::Range;

use nalgebra::{Isometry3, UnitQuaternion, Vector3};
use robosoccer_model::{Capsule, paint};
use wide::f32x8;

use super::canvas::{Canvas, Dab, Finish, NEAR, ONE, ZERO, dot, share, splat};
use super::light::shade;

/// The cosine of the angle from the middle of a spot on the ball to its edge.
const SPOT_EDGE: f32 = 0.974;
/// Metres over which a shadow fades out.
const PENUMBRA: f32 = 0.04;

#[derive(Clone, Copy)]
pub struct Rod {
    pub shape: Capsule,
    pub finish: Finish,
    pub form: Form,
}

#[derive(Clone, Copy)]
pub enum Form {
    Round,
    /// Cut off flat at each end.
    Cylinder,
    /// With the ball's spots, turned this way.
    Spotted(UnitQuaternion<f32>),
}

impl Rod {
    pub fn new(from: Vector3<f32>, to: Vector3<f32>, radius: f32, finish: Finish) -> Self {
        Self { shape: Capsule { from, to, radius }, finish, form: Form::Round }
    }

    /// `to_light` is in the lens's frame.
    pub fn draw(&self, canvas: &mut Canvas, pitch_to_lens: &Isometry3<f32>, to_light: Vector3<f32>) {
        let shape = self.shape.moved(pitch_to_lens);
        let Some(window) = window(canvas, &shape) else { return };
        let (color, focal) = (self.finish.splat(), canvas.lens.focal.x);
        match self.form {
            Form::Round => self.trace(canvas, window, shape, to_light, |_| (color, ONE)),
            Form::Cylinder => {
                let axis = Axis::of(&shape);
                self.trace(canvas, window, shape, to_light, |point| {
                    let along = axis.along(point);
                    (color, share(along.fast_min(axis.length - along) * focal / point[0] + 0.5))
                });
            }
            Form::Spotted(turn) => {
                let poles = icosahedron().map(|pole| splat(pitch_to_lens.rotation * turn * pole / shape.radius));
                let ([ball, spot], centre) =
                    ([paint::BALL, paint::BALL_SPOT].map(|paint| Finish::new(paint, None)), splat(shape.from));
                let spot = splat(spot.albedo.component_mul(&self.finish.albedo).component_div(&ball.albedo));
                let edges_a_pixel = shape.radius * focal / shape.from.norm() / (1.0 - SPOT_EDGE.powi(2)).sqrt();
                self.trace(canvas, window, shape, to_light, |point| {
                    let outward = [0, 1, 2].map(|axis| point[axis] - centre[axis]);
                    let nearest = poles.iter().fold(ZERO, |most, pole| most.fast_max(dot(pole, &outward).abs()));
                    let spotted = share((nearest - SPOT_EDGE) * edges_a_pixel + 0.5);
                    ([0, 1, 2].map(|part| color[part] + (spot[part] - color[part]) * spotted), ONE)
                });
            }
        }
    }

    /// `surface` gives the albedo at a point, and the share of the pixel that is not cut away.
    #[inline(always)]
    fn trace(
        &self,
        canvas: &mut Canvas,
        (rows, blocks): (Range<usize>, Range<usize>),
        shape: Capsule,
        to_light: Vector3<f32>,
        surface: impl Fn(&[f32x8; 3]) -> ([f32x8; 3], f32x8),
    ) {
        let (axis, radius, focal) = (Axis::of(&shape), f32x8::splat(shape.radius), canvas.lens.focal.x);
        let (to_light, start) = (splat(to_light / shape.radius), dot(&axis.way, &axis.from));
        for row in rows {
            let up = f32x8::splat(canvas.up(row));
            canvas.paint(row, blocks.clone(), self.finish.class, |left| {
                // The points of the ray and of the axis that are nearest to each other.
                let ray = [ONE, left, up];
                let (squared, slant) = (dot(&ray, &ray), dot(&ray, &axis.way));
                let core =
                    axis.at((dot(&ray, &axis.from) * slant - start * squared) / (squared - slant * slant + 1e-6));
                let per_squared = ONE / squared;
                let ahead = dot(&ray, &core) * per_squared;
                let gap = [ahead - core[0], left * ahead - core[1], up * ahead - core[2]];
                let gap = dot(&gap, &gap);
                let cover = share((radius - gap.sqrt()) * focal / ahead + 0.5) & ahead.simd_gt(ZERO);
                if cover.simd_gt(ZERO).none() {
                    return None;
                }
                let ahead = ahead - ((radius * radius - gap).fast_max(ZERO) * per_squared).sqrt();
                let point = [ahead, left * ahead, up * ahead];
                let lit = shade(dot(&to_light, &[point[0] - core[0], point[1] - core[1], point[2] - core[2]]));
                let ([red, green, blue], uncut) = surface(&point);
                let cover = (cover * uncut) & ahead.simd_gt(f32x8::splat(NEAR));
                Some(Dab { color: [red * lit, green * lit, blue * lit], cover, nearness: ONE / ahead })
            });
        }
    }
}

/// Takes `depth` of the light from all that has been painted inside a capsule, which is in the lens's frame.
pub fn darken(canvas: &mut Canvas, shadow: &Capsule, depth: f32) {
    let outer = Capsule { radius: shadow.radius + PENUMBRA / 2.0, ..*shadow };
    let (Some((rows, blocks)), axis) = (window(canvas, &outer), Axis::of(shadow)) else { return };
    for row in rows {
        let up = canvas.up(row);
        for (index, &left) in canvas.row(row, blocks.clone()).zip(&canvas.lefts[blocks.clone()]) {
            let ahead = ONE / canvas.nearness[index];
            let point = [ahead, left * ahead, ahead * up];
            let core = axis.at(axis.along(&point));
            let gap = [point[0] - core[0], point[1] - core[1], point[2] - core[2]];
            let lit = ONE - share((outer.radius - dot(&gap, &gap).sqrt()) * PENUMBRA.recip()) * depth;
            for plane in &mut canvas.planes {
                plane[index] = (f32x8::from_array(plane[index]) * lit).to_array();
            }
        }
    }
}

fn window(canvas: &Canvas, shape: &Capsule) -> Option<(Range<usize>, Range<usize>)> {
    canvas
        .window(shape.from.inf(&shape.to).add_scalar(-shape.radius), shape.from.sup(&shape.to).add_scalar(shape.radius))
}

/// The segment inside a capsule.
struct Axis {
    from: [f32x8; 3],
    way: [f32x8; 3],
    length: f32x8,
}

impl Axis {
    fn of(shape: &Capsule) -> Self {
        let span = shape.to - shape.from;
        let way = span.try_normalize(1e-6).unwrap_or_default();
        Self { from: splat(shape.from), way: splat(way), length: f32x8::splat(span.norm()) }
    }

    #[inline(always)]
    fn along(&self, point: &[f32x8; 3]) -> f32x8 {
        dot(&self.way, point) - dot(&self.way, &self.from)
    }

    #[inline(always)]
    fn at(&self, along: f32x8) -> [f32x8; 3] {
        let (along, Self { from, way, .. }) = (along.fast_max(ZERO).fast_min(self.length), self);
        [from[0] + way[0] * along, from[1] + way[1] * along, from[2] + way[2] * along]
    }
}

/// One of each pair of opposite corners.
fn icosahedron() -> [Vector3<f32>; 6] {
    let (short, long) = (0.525_731, 0.850_651);
    [
        [0.0, short, long],
        [0.0, -short, long],
        [short, long, 0.0],
        [-short, long, 0.0],
        [long, 0.0, short],
        [long, 0.0, -short],
    ]
    .map(Vector3::from)
}
