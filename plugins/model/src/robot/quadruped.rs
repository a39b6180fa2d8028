//! Turns the measurements in a quadruped's file into kinematic chains.

use std::f32::consts::FRAC_PI_2;

use nalgebra::Vector3;
use serde::Deserialize;

use super::{Block, check_joints, rod};
use crate::dh::{DhRow, DhTable};
use crate::{Anatomy, CameraSpec, Capsule, Hand, InputError, JointSpec, Limb, Link, RobotSpec, Shape, bounds};

/// In radians: ten bits over a joint's travel.
const ENCODER_STEP: f32 = 0.004;
const NECK_RADIUS: f32 = 0.015;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuadrupedFile {
    gait: String,
    #[serde(deserialize_with = "bounds::tick")]
    control_frame: f32,
    #[serde(deserialize_with = "bounds::rate")]
    torque: f32,
    #[serde(deserialize_with = "bounds::rate")]
    servo_gain: f32,
    #[serde(deserialize_with = "bounds::inertia")]
    rotor_inertia: f32,
    #[serde(deserialize_with = "bounds::part")]
    paw_radius: f32,
    #[serde(deserialize_with = "bounds::friction")]
    paw_friction: f32,
    #[serde(deserialize_with = "bounds::friction")]
    shell_friction: f32,
    silhouette: Vec<Capsule>,
    trunk: Block,
    front_legs: Legs,
    rear_legs: Legs,
    head: Head,
    camera: CameraSpec,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Legs {
    #[serde(deserialize_with = "bounds::point")]
    hip: Vector3<f32>,
    #[serde(deserialize_with = "bounds::point")]
    knee: Vector3<f32>,
    #[serde(deserialize_with = "bounds::part")]
    shank: f32,
    #[serde(deserialize_with = "bounds::part")]
    thigh_radius: f32,
    #[serde(deserialize_with = "bounds::masses")]
    masses: [f32; 2],
    joints: [JointSpec; 3],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    #[serde(deserialize_with = "bounds::point")]
    pivot: Vector3<f32>,
    #[serde(deserialize_with = "bounds::part")]
    neck: f32,
    #[serde(deserialize_with = "bounds::point")]
    camera: Vector3<f32>,
    #[serde(deserialize_with = "bounds::point")]
    centre: Vector3<f32>,
    #[serde(deserialize_with = "bounds::size")]
    size: Vector3<f32>,
    #[serde(deserialize_with = "bounds::masses")]
    masses: [f32; 2],
    joints: [JointSpec; 3],
}

impl QuadrupedFile {
    pub fn assemble(self) -> Result<RobotSpec, InputError> {
        self.check()?;
        let [front_left, front_right] = Hand::BOTH.map(|hand| self.leg(&self.front_legs, hand));
        let [rear_left, rear_right] = Hand::BOTH.map(|hand| self.leg(&self.rear_legs, hand));
        Ok(RobotSpec {
            limbs: [front_left, front_right, rear_left, rear_right, self.head()],
            trunk: self.trunk.link(self.shell_friction),
            anatomy: Anatomy::Quadruped,
            encoder_step: ENCODER_STEP,
            gait: self.gait,
            control_frame: self.control_frame,
            torque: self.torque,
            servo_gain: self.servo_gain,
            rotor_inertia: self.rotor_inertia,
            paw_radius: self.paw_radius,
            silhouette: self.silhouette,
            camera: self.camera,
        })
    }

    fn check(&self) -> Result<(), InputError> {
        check_joints([
            ("front_legs", &self.front_legs.joints),
            ("rear_legs", &self.rear_legs.joints),
            ("head", &self.head.joints),
        ])?;
        for (name, legs, hip_x) in
            [("front_legs", &self.front_legs, 0.01..=1.0), ("rear_legs", &self.rear_legs, -1.0..=-0.01)]
        {
            InputError::check(format!("{name}.hip[0]"), legs.hip.x, hip_x)?;
            InputError::check(format!("{name}.knee[2]"), legs.knee.z, -1.0..=-0.01)?;
            InputError::check(format!("{name}.shank"), legs.shank, 2.0 * self.paw_radius..=1.0)?;
        }
        InputError::check("head.camera[0]", self.head.camera.x, 0.001..=1.0)
    }

    fn shell(&self, mass: f32, shape: Shape) -> Link {
        Link { mass, shape, friction: self.shell_friction }
    }

    fn leg(&self, legs: &Legs, hand: Hand) -> Limb {
        let mirror = Vector3::new(1.0, hand.sign(), 1.0);
        let knee = legs.knee.component_mul(&mirror);
        let shank = legs.shank - self.paw_radius;
        let paw = -Vector3::z() * shank;
        let rows = [
            DhRow::new(-1.0, 0.0, 0.0, FRAC_PI_2),
            DhRow::new(hand.sign(), knee.x, -knee.z, -FRAC_PI_2),
            DhRow::new(-legs.hip.x.signum(), knee.y, shank, 0.0),
        ];
        let hip = legs.hip.component_mul(&mirror);
        let parts = [
            (self.shell(legs.masses[0], rod(knee, legs.thigh_radius)), hip, 2),
            (Link { mass: legs.masses[1], shape: rod(paw, self.paw_radius), friction: self.paw_friction }, knee, 1),
        ];
        Limb::new(DhTable::new(hip, [-Vector3::z(), Vector3::y()], rows), &parts, &legs.joints, paw)
    }

    fn head(&self) -> Limb {
        let head = &self.head;
        let neck = Vector3::z() * head.neck;
        let rows = [
            DhRow::new(-1.0, 0.0, 0.0, FRAC_PI_2),
            DhRow::new(1.0, head.neck, 0.0, -FRAC_PI_2),
            DhRow::new(-1.0, 0.0, head.camera.x, FRAC_PI_2),
        ];
        let parts = [
            (self.shell(head.masses[0], rod(neck, NECK_RADIUS)), head.pivot, 2),
            (self.shell(head.masses[1], Shape::Box { centre: head.centre, size: head.size }), neck, 1),
        ];
        Limb::new(DhTable::new(head.pivot, [Vector3::x(), Vector3::y()], rows), &parts, &head.joints, head.camera)
    }
}
