//! Between nalgebra, which the project speaks, and glam, which Rapier does; and between z-up and y-up.

use std::f32::consts::FRAC_PI_2;

use bevy_rapier3d::rapier::math::{Pose, Rotation, Vector};
use bevy_transform::prelude::Transform;
use nalgebra::{Isometry3, Quaternion, UnitQuaternion, Vector3};

/// Where the pitch's z-up frame lies in the y-up one of the match's entity. A child with this `Transform` can place
/// its own children in the pitch's coordinates.
pub fn pitch_to_match() -> Transform {
    Transform::from_rotation(Rotation::from_rotation_x(-FRAC_PI_2))
}

pub fn to_glam(vector: Vector3<f32>) -> Vector {
    Vector::from_array(vector.into())
}

pub fn from_glam(vector: Vector) -> Vector3<f32> {
    vector.to_array().into()
}

pub fn to_pose(isometry: &Isometry3<f32>) -> Pose {
    Pose::from_parts(to_glam(isometry.translation.vector), Rotation::from_array(isometry.rotation.coords.into()))
}

pub fn from_pose(pose: &Pose) -> Isometry3<f32> {
    let rotation = UnitQuaternion::new_unchecked(Quaternion::from(pose.rotation.to_array()));
    Isometry3::from_parts(from_glam(pose.translation).into(), rotation)
}
