//! Turns the measurements in a biped's file into kinematic chains. At zero, its arms point ahead and its legs down.

use nalgebra::Vector3;
use serde::Deserialize;

use super::{Block, check_joints, rod};
use crate::dh::DhTable;
use crate::{Anatomy, CameraSpec, Capsule, Hand, InputError, JointSpec, Limb, Link, RobotSpec, Shape, bounds};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BipedFile {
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
    encoder_step: f32,
    #[serde(deserialize_with = "bounds::friction")]
    sole_friction: f32,
    #[serde(deserialize_with = "bounds::friction")]
    shell_friction: f32,
    silhouette: Vec<Capsule>,
    trunk: Block,
    arms: Arms,
    legs: Legs,
    head: Head,
    camera: CameraSpec,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bone {
    #[serde(deserialize_with = "bounds::mass")]
    mass: f32,
    #[serde(deserialize_with = "bounds::part")]
    length: f32,
    #[serde(deserialize_with = "bounds::part")]
    radius: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arms {
    #[serde(deserialize_with = "bounds::point")]
    shoulder: Vector3<f32>,
    upper: Bone,
    lower: Bone,
    joints: [JointSpec; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Legs {
    #[serde(deserialize_with = "bounds::point")]
    hip: Vector3<f32>,
    thigh: Bone,
    shank: Bone,
    foot: Block,
    joints: [JointSpec; 6],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    #[serde(deserialize_with = "bounds::point")]
    pivot: Vector3<f32>,
    #[serde(deserialize_with = "bounds::point")]
    centre: Vector3<f32>,
    #[serde(deserialize_with = "bounds::part")]
    radius: f32,
    #[serde(deserialize_with = "bounds::mass")]
    mass: f32,
    joints: [JointSpec; 2],
}

/// A link, its anchor, and the axes that cross there.
type Part<'a> = (Link, Vector3<f32>, &'a [[f32; 3]]);

impl BipedFile {
    pub fn assemble(self) -> Result<RobotSpec, InputError> {
        check_joints([("arms", &self.arms.joints), ("legs", &self.legs.joints), ("head", &self.head.joints)])?;
        InputError::check("arms.shoulder[1]", self.arms.shoulder.y, 0.01..=1.0)?;
        InputError::check("legs.hip[1]", self.legs.hip.y, 0.01..=1.0)?;
        InputError::check("legs.foot.centre[1]", self.legs.foot.centre.y, 0.0..=0.0)?;
        InputError::check("legs.foot.centre[2]", self.legs.foot.centre.z, -1.0..=0.0)?;
        let [left_arm, right_arm] = Hand::BOTH.map(|hand| self.arm(hand));
        let [left_leg, right_leg] = Hand::BOTH.map(|hand| self.leg(hand));
        Ok(RobotSpec {
            anatomy: Anatomy::Biped,
            limbs: [left_arm, right_arm, left_leg, right_leg, self.head()],
            trunk: self.trunk.link(self.shell_friction),
            gait: self.gait,
            control_frame: self.control_frame,
            torque: self.torque,
            servo_gain: self.servo_gain,
            rotor_inertia: self.rotor_inertia,
            encoder_step: self.encoder_step.to_radians(),
            paw_radius: 0.0,
            silhouette: self.silhouette,
            camera: self.camera,
        })
    }

    fn bone(&self, bone: Bone, way: Vector3<f32>) -> Link {
        Link { mass: bone.mass, shape: rod(way * bone.length, bone.radius), friction: self.shell_friction }
    }

    fn arm(&self, hand: Hand) -> Limb {
        let (Arms { shoulder, upper, lower, joints }, ahead) = (&self.arms, Vector3::x());
        let parts: [Part; 2] = [
            (self.bone(*upper, ahead), *shoulder, &[[0.0, -1.0, 0.0], [0.0, 0.0, 1.0]]),
            (self.bone(*lower, ahead), ahead * upper.length, &[[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]),
        ];
        chain(hand, &parts, joints, ahead * lower.length)
    }

    fn leg(&self, hand: Hand) -> Limb {
        let (Legs { hip, thigh, shank, foot, joints }, down) = (&self.legs, -Vector3::z());
        let (roll, pitch) = ([1.0, 0.0, 0.0], [0.0, -1.0, 0.0]);
        let parts: [Part; 3] = [
            (self.bone(*thigh, down), *hip, &[[0.0, 1.0, -1.0], roll, pitch]),
            (self.bone(*shank, down), down * thigh.length, &[pitch]),
            (foot.link(self.sole_friction), down * shank.length, &[pitch, roll]),
        ];
        chain(hand, &parts, joints, foot.centre + down * foot.size.z / 2.0)
    }

    fn head(&self) -> Limb {
        let &Head { pivot, centre, radius, mass, ref joints } = &self.head;
        let shape = Shape::Capsule(Capsule { from: centre, to: centre, radius });
        let skull = Link { mass, shape, friction: self.shell_friction };
        chain(Hand::Left, &[(skull, pivot, &[[0.0, 0.0, 1.0], [0.0, -1.0, 0.0]])], joints, centre)
    }
}

/// The parts are the left limb's. The right one is its mirror image, so that the same angles make the same pose.
fn chain(hand: Hand, parts: &[Part], joints: &[JointSpec], tip: Vector3<f32>) -> Limb {
    let mirror = Vector3::new(1.0, hand.sign(), 1.0);
    let (mut lines, mut links, mut origin) = (Vec::new(), Vec::new(), Vector3::zeros());
    for &(link, anchor, axes) in parts {
        origin += anchor.component_mul(&mirror);
        let mirrored = |&axis: &[f32; 3]| Vector3::from(axis).component_mul(&mirror).normalize() * hand.sign();
        lines.extend(axes.iter().map(|axis| [origin, mirrored(axis)]));
        links.push((link, anchor.component_mul(&mirror), axes.len()));
    }
    Limb::new(DhTable::along(&lines), &links, joints, tip)
}
