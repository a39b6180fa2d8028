//! Lines in the pitch's coordinates.

use bevy::prelude::*;
use robosoccer_model::frame::Pitch;
use robosoccer_model::{Xy, Xyz};

use crate::convert::vector;
use crate::pitch_to_match;

/// Lines float this far up, in metres, to clear the carpet's markings.
const LIFT: f32 = 0.006;
const RING_SIDES: u8 = 32;

/// A group of our own, so that the host's settings for its gizmos and ours stay apart.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct BeliefGizmos;

pub struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, BeliefGizmos>,
    pitch_to_world: GlobalTransform,
}

impl<'a, 'w, 's> Pen<'a, 'w, 's> {
    pub fn new(gizmos: &'a mut Gizmos<'w, 's, BeliefGizmos>, match_to_world: &GlobalTransform) -> Self {
        Self { gizmos, pitch_to_world: match_to_world.mul_transform(pitch_to_match()) }
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Xyz<Pitch>>, color: Color) {
        let points = points.into_iter().map(|point| self.pitch_to_world * (vector(point.vector()) + Vec3::Z * LIFT));
        self.gizmos.linestrip(points, color);
    }

    pub fn ring(&mut self, centre: Xy<Pitch>, radius: f32, color: Color) {
        let angles = (0..=RING_SIDES).map(|side| std::f32::consts::TAU * f32::from(side) / f32::from(RING_SIDES));
        if radius > 0.0 {
            self.path(angles.map(|angle| (centre + Xy::polar(radius, angle)).at_height(0.0)), color);
        }
    }

    pub fn cross(&mut self, centre: Xy<Pitch>, reach: f32, color: Color) {
        for arm in [Xy::new(reach, reach), Xy::new(reach, -reach)] {
            self.path([centre - arm, centre + arm].map(|end| end.at_height(0.0)), color);
        }
    }
}
