//! Closed-form inverse kinematics for a limb.

mod leg;

use nalgebra::{UnitQuaternion, UnitVector3, Vector3};
use robosoccer_model::frame::Trunk;
use robosoccer_model::{JointSpec, Limb, LimbAngles, Xyz, angle_about, limb_angles, wrap_angle};

pub use leg::place_foot;

/// A tip this near its target has reached it, in metres.
const REACHED: f32 = 2e-5;
/// The most rounds of single-joint turns that slide a pose along its limits.
const SLIDING_ROUNDS: usize = 24;
/// It stops sliding once a round turns no joint by this many radians.
const AT_REST: f32 = 1e-4;

/// The angles that put the tip of a limb of three joints at `target`, or as near as its limits allow.
/// Of several answers, it takes one like `like`, which it also gives for a target that is not finite.
pub fn reach(limb: &Limb, target: Xyz<Trunk>, like: LimbAngles) -> LimbAngles {
    let target = target.vector() - limb.shoulder();
    if !target.norm().is_finite() {
        return limb.clamp(like);
    }
    let [first_axis, second_axis, third_axis] = [0, 1, 2].map(|joint| &limb.axes[joint]);
    let miss = |angles| (tip(limb, angles) - target).norm();
    let mut inexact = Vec::new();
    // The elbow alone sets the distance from the shoulder. The second joint then sets the offset along the
    // first one's axis, and the first turns the rest of the way.
    let elbow_dot = (target.norm_squared() - limb.elbow().norm_squared() - limb.tip.norm_squared()) / 2.0;
    for third in turns_for_dot(third_axis, &limb.tip, &limb.elbow(), elbow_dot, like[2]) {
        let third = nearest_allowed(&limb.joints[2], third);
        let arm = limb.elbow() + turn(third_axis, third) * limb.tip;
        let sideways = first_axis.dot(&target) * arm.norm() / target.norm().max(REACHED);
        for second in turns_for_dot(second_axis, &arm, first_axis, sideways, like[1]) {
            let second = nearest_allowed(&limb.joints[1], second);
            let first = angle_about(first_axis, &(turn(second_axis, second) * arm), &target);
            let angles = [nearest_allowed(&limb.joints[0], first), second, third];
            if miss(angles) < REACHED {
                return limb_angles(angles);
            }
            inexact.push(angles);
        }
    }
    let ends = |joint: usize| [limb.joints[joint].min, limb.joints[joint].max];
    inexact.extend(ends(0).into_iter().flat_map(|first| ends(2).map(|third| [first, limb.joints[1].rest, third])));
    let slid = inexact.into_iter().map(|angles| slide(limb, angles, &target));
    slid.min_by(|&one, &other| miss(one).total_cmp(&miss(other))).map_or(like, limb_angles)
}

/// The angles that point the camera at `target`, or as near as the limits allow.
/// A neck that tilts stays at rest unless nodding is not enough, and never tilts below `lowest_tilt`.
pub fn look_at(head: &Limb, target: Xyz<Trunk>, lowest_tilt: f32) -> LimbAngles {
    let target = target.vector() - head.shoulder();
    if !target.norm().is_finite() {
        return head.rest();
    }
    // The angle of a ray that passes `offset` above a pivot on its way to a point.
    let elevation = |ahead: f32, up: f32, offset: f32| {
        up.atan2(ahead) - (offset / ahead.hypot(up).max(offset.abs()).max(REACHED)).asin()
    };
    let [tilt_joint, pan_joint, nod_joint] = &head.joints[..] else {
        return head
            .clamp(limb_angles([target.y.atan2(target.x), elevation(target.xy().norm(), target.z, head.tip.z)]));
    };
    let tilt_for = |nod: f32| elevation(target.xy().norm(), target.z, head.elbow().z * nod.cos() + head.tip.z) - nod;
    let tilt = tilt_joint.rest.min(tilt_for(nod_joint.min)).max(tilt_for(nod_joint.max));
    let tilt = tilt_joint.clamp(tilt.max(lowest_tilt));
    let from_neck = turn(&head.axes[0], -tilt) * target - head.elbow();
    let pan = pan_joint.clamp(from_neck.y.atan2(from_neck.x));
    limb_angles([tilt, pan, nod_joint.clamp(elevation(from_neck.xy().norm(), from_neck.z, head.tip.z))])
}

fn turn(axis: &UnitVector3<f32>, angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(axis, angle)
}

/// The tip, from the shoulder.
fn tip(limb: &Limb, angles: [f32; 3]) -> Vector3<f32> {
    limb.tip_position(limb_angles(angles)).vector() - limb.shoulder()
}

/// The two turns of `moving` about `axis` that bring its dot product with `fixed` nearest to `dot`; the one nearer `like` first.
fn turns_for_dot(axis: &Vector3<f32>, moving: &Vector3<f32>, fixed: &Vector3<f32>, dot: f32, like: f32) -> [f32; 2] {
    let swing = axis.cross(moving).norm() * axis.cross(fixed).norm();
    let spread = ((dot - axis.dot(moving) * axis.dot(fixed)) / swing.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0).acos();
    let aligned = angle_about(axis, moving, fixed);
    let spread = spread.copysign(wrap_angle(like - aligned));
    [aligned + spread, aligned - spread]
}

/// The allowed angle that is nearest round the circle.
fn nearest_allowed(joint: &JointSpec, angle: f32) -> f32 {
    let middle = (joint.min + joint.max) / 2.0;
    joint.clamp(middle + wrap_angle(angle - middle))
}

/// Where a limit binds, the other joints can make up for some of it. Each turn here is the best for its joint.
fn slide(limb: &Limb, mut angles: [f32; 3], target: &Vector3<f32>) -> [f32; 3] {
    let [first_axis, second_axis, third_axis] = [0, 1, 2].map(|joint| &limb.axes[joint]);
    for _ in 0..SLIDING_ROUNDS {
        let before = angles;
        let arm = limb.elbow() + turn(third_axis, angles[2]) * limb.tip;
        let spread_arm = turn(second_axis, angles[1]) * arm;
        angles[0] = nearest_allowed(&limb.joints[0], angle_about(first_axis, &spread_arm, target));
        let target = turn(first_axis, -angles[0]) * target;
        angles[1] = nearest_allowed(&limb.joints[1], angle_about(second_axis, &arm, &target));
        let target = turn(second_axis, -angles[1]) * target - limb.elbow();
        angles[2] = nearest_allowed(&limb.joints[2], angle_about(third_axis, &limb.tip, &target));
        if angles.iter().zip(before).all(|(angle, before)| (angle - before).abs() < AT_REST) {
            break;
        }
    }
    angles
}
