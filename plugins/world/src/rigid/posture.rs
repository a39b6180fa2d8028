//! The limbs of a rigid robot. They follow their targets and bear no load, and the trunk rests on the lowest of them.

use std::f32::consts::FRAC_PI_2;

use nalgebra::{Isometry3, UnitQuaternion, Vector3};
use robosoccer_core::{Gist, MotorRequest};
use robosoccer_model::frame::{Ground, Trunk};
use robosoccer_model::{Anatomy, JointAngles, LEGS, Pose3, RobotSpec, Xyz, limb_angles};

use crate::Physics;
use crate::colliders::bounds;

/// Seconds that a biped takes to fall on its side in a dive, and to come back up.
const DIVING: (f32, f32) = (0.6, 2.0);
/// The most that it leans by, in radians.
const LEANING: f32 = 0.3;
/// A sole that is within this many metres of the carpet bears weight.
const BEARING: f32 = 0.0001;

#[derive(Clone, Default)]
pub struct Posture {
    pub angles: JointAngles,
    pub trunk_to_ground: Pose3<Trunk, Ground>,
    pub soles: [Xyz<Ground>; LEGS],
    /// The trunk's underside at the front and the rear, raised by a paw's radius so that it compares with a paw's centre.
    belly: [Vector3<f32>; 2],
    lean: UnitQuaternion<f32>,
    /// How far a biped has dived, from −1 on its right side to 1 on its left.
    dived: f32,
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

    pub fn has_dived(&self) -> bool {
        self.dived != 0.0
    }

    pub fn dive(&mut self, spec: &RobotSpec, gist: Gist, seconds: f32) {
        let (wanted, time) = if let Gist::Dive(side) = gist { (side.sign(), DIVING.0) } else { (0.0, DIVING.1) };
        if self.dived != wanted {
            self.dived = wanted.clamp(self.dived - seconds / time, self.dived + seconds / time);
            self.settle(spec);
        }
    }

    /// What each of a biped's soles bears.
    pub fn pressure(&self, spec: &RobotSpec) -> [f32; LEGS] {
        let mut pressure = [0.0; LEGS];
        let bearing = spec.anatomy.feet().filter(|&leg| spec.anatomy == Anatomy::Biped && self.soles[leg].z < BEARING);
        bearing.clone().for_each(|leg| pressure[leg] = spec.mass() * Physics::GRAVITY / bearing.clone().count() as f32);
        pressure
    }

    fn settle(&mut self, spec: &RobotSpec) {
        match spec.anatomy {
            Anatomy::Quadruped => self.settle_on_four(spec),
            Anatomy::Biped => self.settle_on_two(spec),
        }
    }

    /// The trunk leans so that the lower foot lies flat, and in a dive the whole robot topples about its feet.
    fn settle_on_two(&mut self, spec: &RobotSpec) {
        let tips = spec.paws(&self.angles);
        let foot = if (self.lean * (tips[2].vector() - tips[3].vector())).z <= 0.0 { 2 } else { 3 };
        let toe = spec.limbs[foot].end_pose(self.angles[foot]) * Vector3::x();
        self.lean = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), toe.z.atan2(toe.x).clamp(-LEANING, LEANING));
        let lean = self.lean;
        let lowest = spec.anatomy.feet().map(|leg| (lean * tips[leg].vector()).z).fold(0.0, f32::min);
        let roll = -FRAC_PI_2 * self.dived * self.dived.abs();
        let toppled = Isometry3::new(Vector3::z() * spec.limbs[0].shoulder().y * roll.sin().abs(), Vector3::x() * roll);
        self.trunk_to_ground = Pose3::new(toppled * Isometry3::from_parts((Vector3::z() * -lowest).into(), lean));
        self.soles = tips.map(|tip| self.trunk_to_ground * tip);
    }

    fn settle_on_four(&mut self, spec: &RobotSpec) {
        let legs: [_; LEGS] =
            std::array::from_fn(|leg| spec.limbs[leg].elbow_and_tip(self.angles[leg]).map(Xyz::vector));
        let lower = |one: Vector3<f32>, other: &Vector3<f32>| if other.z < one.z { *other } else { one };
        let [front, rear] = [0, 1].map(|end| legs[2 * end..][..2].as_flattened().iter().fold(self.belly[end], lower));
        // Legs that are tucked under the middle would otherwise stand it on its nose.
        let pitch = ((front.z - rear.z) / (front.x - rear.x).max(spec.limbs[0].shoulder().x)).atan();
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
        limb_angles(spec.limbs[limb].joints.iter().enumerate().map(|(index, joint)| {
            let (angle, target, most) = (angles[limb][index], request.angles[limb][index], joint.speed * seconds);
            if target.is_finite() { joint.clamp(target).clamp(angle - most, angle + most) } else { angle }
        }))
    })
}
