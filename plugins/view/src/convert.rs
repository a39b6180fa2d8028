//! From the project's types to Bevy's.

use bevy::prelude::*;
use nalgebra::{Isometry3, Vector3};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;
use robosoccer_world::pitch_to_match;

/// The way that a direction in Bevy's world points along a match's carpet, as a unit vector.
pub fn direction_on_pitch(match_to_world: &GlobalTransform, direction: Vec3) -> Xy<Pitch> {
    let on_pitch = match_to_world.mul_transform(pitch_to_match()).affine().inverse().transform_vector3(direction);
    Xy::new(on_pitch.x, on_pitch.y).direction()
}

pub(crate) fn vector(vector: Vector3<f32>) -> Vec3 {
    Vec3::from_array(vector.into())
}

pub(crate) fn point(point: Xy<Pitch>) -> Vec2 {
    Vec2::new(point.x, point.y)
}

pub(crate) fn transform(isometry: &Isometry3<f32>) -> Transform {
    let rotation = Quat::from_array(isometry.rotation.coords.into());
    Transform::from_translation(vector(isometry.translation.vector)).with_rotation(rotation)
}

/// The pose that is `share` of the way from one to the other.
pub(crate) fn between(before: &Isometry3<f32>, now: &Isometry3<f32>, share: f32) -> Transform {
    let (before, now) = (transform(before), transform(now));
    Transform::from_translation(before.translation.lerp(now.translation, share))
        .with_rotation(before.rotation.slerp(now.rotation, share))
}
