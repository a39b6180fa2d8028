//! Round shapes: the ball, the parts of robots, goal frames and beacons, and their shadows.

use std::ops::Range;

use fearless_simd::prelude::*;
use nalgebra::{Isometry3, UnitQuaternion, Vector3};
use robosoccer_model::{Capsule, paint};

use super::canvas::{Canvas, Dab, Finish, NEAR};
use super::lanes::{Lanes, Trio, share};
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
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, canvas: &mut Canvas, pitch_to_lens: &Isometry3<f32>, to_light: Vector3<f32>) {
        let shape = self.shape.moved(pitch_to_lens);
        let Some(window) = window(canvas, &shape) else { return };
        let (color, focal, whole) =
            (Trio::splat(simd, self.finish.albedo), canvas.lens.focal.x, Lanes::splat(simd, 1.0));
        match self.form {
            Form::Round => self.trace(
                simd,
                canvas,
                window,
                (shape, to_light),
                #[inline(always)]
                |_| (color, whole),
            ),
            Form::Cylinder => {
                let axis = Axis::of(simd, &shape);
                self.trace(
                    simd,
                    canvas,
                    window,
                    (shape, to_light),
                    #[inline(always)]
                    |point| {
                        let along = axis.along(point);
                        (color, share(along.min(axis.length - along) * focal / point.0[0] + 0.5))
                    },
                );
            }
            Form::Spotted(turn) => {
                let poles = icosahedron().map(|pole| pitch_to_lens.rotation * turn * pole / shape.radius);
                let [ball, spot] = [paint::BALL, paint::BALL_SPOT].map(|paint| Finish::new(paint, None).albedo);
                let spot = Trio::splat(simd, spot.component_mul(&self.finish.albedo).component_div(&ball));
                let edges_a_pixel = shape.radius * focal / shape.from.norm() / (1.0 - SPOT_EDGE.powi(2)).sqrt();
                self.trace(
                    simd,
                    canvas,
                    window,
                    (shape, to_light),
                    #[inline(always)]
                    |point| {
                        let (outward, mut nearest) = (point - Trio::splat(simd, shape.from), Lanes::splat(simd, 0.0));
                        for pole in poles {
                            nearest = nearest.max(outward.dot(Trio::splat(simd, pole)).abs());
                        }
                        (color + (spot - color) * share((nearest - SPOT_EDGE) * edges_a_pixel + 0.5), whole)
                    },
                );
            }
        }
    }

    /// `surface` gives the albedo at a point, and the share of the pixel that is not cut away.
    #[inline(always)]
    fn trace<S: Simd>(
        &self,
        simd: S,
        canvas: &mut Canvas,
        (rows, blocks): (Range<usize>, Range<usize>),
        (shape, to_light): (Capsule, Vector3<f32>),
        surface: impl Fn(Trio<S>) -> (Trio<S>, Lanes<S>),
    ) {
        let (axis, radius, focal) = (Axis::of(simd, &shape), shape.radius, canvas.lens.focal.x);
        let (to_light, start, none) =
            (Trio::splat(simd, to_light / radius), axis.way.dot(axis.from), Lanes::splat(simd, 0.0));
        for row in rows {
            canvas.paint(
                simd,
                (row, blocks.clone()),
                self.finish.class,
                #[inline(always)]
                |ray| {
                    // The points of the ray and of the axis that are nearest to each other.
                    let (squared, slant) = (ray.dot(ray), ray.dot(axis.way));
                    let core =
                        axis.at((ray.dot(axis.from) * slant - start * squared) / (squared - slant * slant + 1e-6));
                    let per_squared = 1.0 / squared;
                    let ahead = ray.dot(core) * per_squared;
                    let gap = ray * ahead - core;
                    let (gap, blurred) = (gap.dot(gap), ahead * (0.5 / focal) + radius);
                    let shows = gap.simd_lt(blurred * blurred) & ahead.simd_gt(0.0);
                    if shows.all_false() {
                        return None;
                    }
                    let cover = share((radius - gap.sqrt()) * focal / ahead + 0.5);
                    let ahead = ahead - ((radius * radius - gap).max(0.0) * per_squared).sqrt();
                    let (color, uncut) = surface(ray * ahead);
                    let cover = (shows & ahead.simd_gt(NEAR)).select(cover * uncut, none);
                    Some(Dab { color: color * shade(to_light.dot(ray * ahead - core)), cover, nearness: 1.0 / ahead })
                },
            );
        }
    }
}

/// Takes `depth` of the light from all that has been painted inside a capsule, which is in the lens's frame.
#[inline(always)]
pub fn darken<S: Simd>(simd: S, canvas: &mut Canvas, shadow: &Capsule, depth: f32) {
    let outer = Capsule { radius: shadow.radius + PENUMBRA / 2.0, ..*shadow };
    let (Some((rows, blocks)), axis) = (window(canvas, &outer), Axis::of(simd, shadow)) else { return };
    for row in rows {
        for (index, &lefts) in canvas.row(row, blocks.clone()).zip(&canvas.lefts[blocks.clone()]) {
            let point =
                Trio::rays(simd, lefts, canvas.ups[row]) * (1.0 / Lanes::load_array(simd, canvas.nearness[index]));
            let gap = point - axis.at(axis.along(point));
            if gap.dot(gap).simd_lt(outer.radius * outer.radius).any_true() {
                let lit = 1.0 - share((outer.radius - gap.dot(gap).sqrt()) * PENUMBRA.recip()) * depth;
                for plane in &mut canvas.planes {
                    (Lanes::load_array(simd, plane[index]) * lit).store_array(&mut plane[index]);
                }
            }
        }
    }
}

fn window(canvas: &Canvas, shape: &Capsule) -> Option<(Range<usize>, Range<usize>)> {
    canvas
        .window(shape.from.inf(&shape.to).add_scalar(-shape.radius), shape.from.sup(&shape.to).add_scalar(shape.radius))
}

/// The segment inside a capsule.
struct Axis<S: Simd> {
    from: Trio<S>,
    way: Trio<S>,
    length: f32,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn of(simd: S, shape: &Capsule) -> Self {
        let span = shape.to - shape.from;
        let way = span.try_normalize(1e-6).unwrap_or_default();
        Self { from: Trio::splat(simd, shape.from), way: Trio::splat(simd, way), length: span.norm() }
    }

    #[inline(always)]
    fn along(&self, point: Trio<S>) -> Lanes<S> {
        self.way.dot(point - self.from)
    }

    #[inline(always)]
    fn at(&self, along: Lanes<S>) -> Trio<S> {
        self.from + self.way * along.max(0.0).min(self.length)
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
