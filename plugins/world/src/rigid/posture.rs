//! The limbs of a rigid robot. They follow their targets and bear no load, and the trunk rests on the lowest of them.

use nalgebra::{Isometry3, UnitQuaternion, Vector3};
use robosoccer_core::MotorRequest;
use robosoccer_model::frame::{Ground, Trunk};
use robosoccer_model::{JointAngles, LEGS, Pose3, RobotSpec, Xyz};

use crate::colliders::bounds;

#[derive(Clone, Default)]
pub struct Posture {
    pub angles: JointAngles,
    pub trunk_to_ground: Pose3<Trunk, Ground>,
    pub soles: [Xyz<Ground>; LEGS],
    /// The trunk's underside at the front and the rear, raised by a paw's radius so that it compares with a paw's centre.
    belly: [Vector3<f32>; 2],
}

impl Posture {
    pub fn at_rest(spec: &RobotSpec) -> Self {
        let trunk = bounds(&spec.trunk.shape);
        let belly = [trunk.maxs.x, trunk.mins.x].map(|x| Vector3::new(x, 0.0, trunk.mins.z + spec.paw_radius));
        let mut posture = Self { angles: spec.rest(), belly, ..Self::default() };
        posture.settle(spec);
        posture
    }

    pub fn take(&mut self, spec: &RobotSpec, angles: JointAngles) {
        if std::mem::replace(&mut self.angles, angles)[..LEGS] != angles[..LEGS] {
            self.settle(spec);
        }
    }

    fn settle(&mut self, spec: &RobotSpec) {
        let legs: [_; LEGS] =
            std::array::from_fn(|leg| spec.limbs[leg].elbow_and_tip(self.angles[leg]).map(Xyz::vector));
        let lower = |one: Vector3<f32>, other: &Vector3<f32>| if other.z < one.z { *other } else { one };
        let [front, rear] = [0, 1].map(|end| legs[2 * end..][..2].as_flattened().iter().fold(self.belly[end], lower));
        // Legs that are tucked under the middle would otherwise stand it on its nose.
        let pitch = ((front.z - rear.z) / (front.x - rear.x).max(spec.limbs[0].shoulder.x)).atan();
        let tilt = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), pitch);
        let up = tilt.inverse_transform_vector(&Vector3::z());
        let lowest = legs.as_flattened().iter().chain(&self.belly).map(|point| point.dot(&up)).fold(0.0, f32::min);
        let height = Vector3::z() * (spec.paw_radius - lowest);
        self.trunk_to_ground = Pose3::new(Isometry3::from_parts(height.into(), tilt));
        self.soles = legs.map(|[_, paw]| Xyz::from_vector(tilt * paw - Vector3::z() * lowest));
    }
}

/// The angles after `seconds`, as each joint heads for its target within its limits and its top speed.
pub fn follow(spec: &RobotSpec, angles: &JointAngles, request: &MotorRequest, seconds: f32) -> JointAngles {
    std::array::from_fn(|limb| {
        std::array::from_fn(|index| {
            let (joint, angle) = (&spec.limbs[limb].joints[index], angles[limb][index]);
            let (target, most) = (request.angles[limb][index], joint.speed * seconds);
            if target.is_finite() { joint.clamp(target).clamp(angle - most, angle + most) } else { angle }
        })
    })
}
