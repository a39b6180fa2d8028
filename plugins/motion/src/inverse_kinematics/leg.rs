//! Closed-form inverse kinematics for a biped's leg.

use nalgebra::{Isometry3, Point3, Vector3};
use robosoccer_model::{Limb, LimbAngles, angle_about, split_turn};

use super::turn;

/// The angles that give a leg of six joints this pose of its sole, in the trunk's frame, each then kept within its limits.
/// The leg points at a pose that is out of reach, and is at rest for one that is not finite.
pub fn place_foot(leg: &Limb, sole_to_trunk: &Isometry3<f32>) -> LimbAngles {
    let [yaw_pitch, roll, pitch, knee_axis, ankle_pitch, ankle_roll] = std::array::from_fn(|joint| leg.axes[joint]);
    let (thigh, shank) = (leg.pivots[1].anchor, leg.pivots[2].anchor);
    let hip_from_ankle = sole_to_trunk.inverse_transform_point(&Point3::from(leg.shoulder())).coords + leg.tip;
    if !hip_from_ankle.norm().is_finite() {
        return leg.rest();
    }
    // The knee alone sets the distance from the hip to the ankle. The ankle then points the leg at the hip.
    let cosine = (hip_from_ankle.norm_squared() - thigh.norm_squared() - shank.norm_squared())
        / (2.0 * thigh.norm() * shank.norm());
    let knee = -cosine.clamp(-1.0, 1.0).acos();
    let sideways = angle_about(&ankle_roll, &hip_from_ankle, &Vector3::z());
    let (bend, tip) = (turn(&knee_axis, knee), turn(&ankle_roll, sideways));
    let lengthways = angle_about(&ankle_pitch, &(tip * hip_from_ankle), &-(shank + bend.inverse() * thigh));
    // What is left of the sole's turn is the hip's.
    let thigh_turn = sole_to_trunk.rotation * (bend * turn(&ankle_pitch, lengthways) * tip).inverse();
    let [first, second, third] = split_turn([yaw_pitch, roll, pitch], &thigh_turn);
    leg.clamp([first, second, third, knee, lengthways, sideways])
}
