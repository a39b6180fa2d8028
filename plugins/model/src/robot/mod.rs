//! A robot as data: one spec gives its colliders, its kinematics, its meshes and its look in other robots' cameras.

mod biped;
mod quadruped;

use std::ops::Range;

use nalgebra::{Isometry3, Translation3, UnitQuaternion, Vector3};
use serde::Deserialize;

use crate::frame::{Ground, Lens, Trunk};
use crate::{
    CameraSpec, Capsule, DataFiles, GaitSpec, InputError, JointSpec, Limb, LimbAngles, Link, Pose3, Shape, Xyz, bounds,
};

/// How many limbs a robot has besides its head. They come first: front left, front right, rear left, rear right.
/// A biped's arms are its front ones.
pub const LEGS: usize = 4;
/// The head's place among the limbs.
pub const HEAD: usize = LEGS;
/// How many limbs a robot has.
pub const LIMBS: usize = LEGS + 1;

/// The angles of each limb.
pub type JointAngles = [LimbAngles; LIMBS];

/// The pose `share` of the way from one to another.
#[inline]
pub fn blend(from: &JointAngles, to: &JointAngles, share: f32) -> JointAngles {
    std::array::from_fn(|limb| std::array::from_fn(|joint| from[limb][joint] * (1.0 - share) + to[limb][joint] * share))
}

/// How a robot is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anatomy {
    /// Four legs and a head, each of three joints.
    Quadruped,
    /// Arms of four joints, legs of six, and a head of two.
    Biped,
}

impl Anatomy {
    /// The limbs that it stands on.
    pub fn feet(self) -> Range<usize> {
        match self {
            Self::Quadruped => 0..LEGS,
            Self::Biped => 2..LEGS,
        }
    }

    /// Which of the head's joints turns it from side to side.
    pub fn pan(self) -> usize {
        match self {
            Self::Quadruped => 1,
            Self::Biped => 0,
        }
    }

    /// What motion files call each limb.
    pub fn limb_names(self) -> [&'static str; LIMBS] {
        match self {
            Self::Quadruped => ["front_left", "front_right", "rear_left", "rear_right", "head"],
            Self::Biped => ["left_arm", "right_arm", "left_leg", "right_leg", "head"],
        }
    }

    /// What they call the front and the rear pair, to set both sides at once.
    pub fn pair_names(self) -> [&'static str; 2] {
        match self {
            Self::Quadruped => ["front", "rear"],
            Self::Biped => ["arms", "legs"],
        }
    }

    /// What each joint of a limb is called.
    pub fn joint_names(self, limb: usize) -> &'static [&'static str] {
        match (self, limb) {
            (Self::Quadruped, HEAD) => &["tilt", "pan", "nod"],
            (Self::Quadruped, _) => &["swing", "spread", "knee"],
            (Self::Biped, HEAD) => &["pan", "nod"],
            (Self::Biped, 0 | 1) => &["swing", "spread", "twist", "elbow"],
            (Self::Biped, _) => &["hip yaw-pitch", "hip roll", "hip pitch", "knee", "ankle pitch", "ankle roll"],
        }
    }
}

/// A file in `robots/`.
#[derive(Clone, Debug)]
pub struct RobotSpec {
    /// How it is built.
    pub anatomy: Anatomy,
    /// The gait that it walks with, unless its team names another.
    pub gait: String,
    /// Seconds between joint commands, and so the length of a tick.
    pub control_frame: f32,
    /// The most that a joint can give, in N·m.
    pub torque: f32,
    /// The speed that a servo asks for each radian of error, in rad/s.
    pub servo_gain: f32,
    /// What a motor and its gears add to each link, in kg·m².
    pub rotor_inertia: f32,
    /// The least change that an encoder shows, in radians.
    pub encoder_step: f32,
    /// The radius of a paw. A flat foot has none.
    pub paw_radius: f32,
    /// What hides things from other robots' cameras, in the trunk's frame.
    pub silhouette: Vec<Capsule>,
    /// The trunk.
    pub trunk: Link,
    /// The head comes last.
    pub limbs: [Limb; LIMBS],
    /// The camera.
    pub camera: CameraSpec,
}

impl RobotSpec {
    /// Reads `robots/<name>.toml`.
    pub fn load(data: &DataFiles, name: &str) -> Result<Self, InputError> {
        let file = data.find("robots", name, "robot")?;
        let spec = match file.sets("arms") || file.sets("legs") {
            true => file.read().and_then(biped::BipedFile::assemble),
            false => file.read().and_then(quadruped::QuadrupedFile::assemble),
        };
        spec.and_then(|spec| spec.checked(data)).map_err(|error| error.in_file(file.name()))
    }

    fn checked(self, data: &DataFiles) -> Result<Self, InputError> {
        InputError::check("silhouette (its length)", self.silhouette.len(), 1..=16)?;
        InputError::check("servo_gain", self.servo_gain, 1.0..=(1.0 / self.control_frame).round())?;
        GaitSpec::load_for(self.anatomy, data, &self.gait, "gait")?;
        Ok(self)
    }

    /// The angles that the referee puts it down with.
    pub fn rest(&self) -> JointAngles {
        self.limbs.each_ref().map(Limb::rest)
    }

    /// In kilograms.
    pub fn mass(&self) -> f32 {
        self.limbs.iter().flat_map(|limb| &limb.links).map(|link| link.mass).sum::<f32>() + self.trunk.mass
    }

    /// The joint that turns its head from side to side.
    pub fn pan(&self) -> &JointSpec {
        &self.limbs[HEAD].joints[self.anatomy.pan()]
    }

    /// The centre of each paw, or of each hand and sole.
    pub fn paws(&self, angles: &JointAngles) -> [Xyz<Trunk>; LEGS] {
        std::array::from_fn(|leg| self.limbs[leg].tip_position(angles[leg]))
    }

    /// Where the camera is.
    pub fn lens_to_trunk(&self, angles: &JointAngles) -> Pose3<Lens, Trunk> {
        let head = &self.limbs[HEAD];
        Pose3::new(head.end_pose(angles[HEAD]) * Translation3::from(head.tip))
    }

    /// How far a point is from the head, when that is at these angles.
    pub fn distance_to_head(&self, angles: LimbAngles, point: Xyz<Trunk>) -> f32 {
        let head = &self.limbs[HEAD];
        head.end().shape.distance(head.end_pose(angles).inverse_transform_point(&point.vector().into()).coords)
    }

    /// Where the trunk is when it leans by `tilt` and the lowest paw is on the carpet.
    pub fn trunk_to_ground(&self, angles: &JointAngles, tilt: UnitQuaternion<f32>) -> Pose3<Trunk, Ground> {
        let height = |foot: usize| (tilt * self.limbs[foot].tip_position(angles[foot]).vector()).z;
        let lowest = self.anatomy.feet().map(height).fold(0.0, f32::min);
        Pose3::new(Isometry3::from_parts(Translation3::new(0.0, 0.0, self.paw_radius - lowest), tilt))
    }

    /// Where the trunk is when the robot stands at rest.
    pub fn standing(&self) -> Pose3<Trunk, Ground> {
        let rest = self.rest();
        let [front, _, rear, _] = self.paws(&rest);
        let pitch = match self.anatomy {
            Anatomy::Quadruped => (front.z - rear.z).atan2(front.x - rear.x),
            Anatomy::Biped => -self.limbs[2].end_pose(rest[2]).rotation.euler_angles().1,
        };
        self.trunk_to_ground(&rest, UnitQuaternion::from_euler_angles(0.0, pitch, 0.0))
    }

    /// How high the top of a standing robot's head is.
    pub fn height(&self) -> f32 {
        let (head, (centre, size)) = (&self.limbs[HEAD], self.limbs[HEAD].end().shape.bounds());
        (self.standing().isometry * head.end_pose(head.rest())).transform_point(&centre.into()).z + size.z / 2.0
    }

    /// The radius of a circle round the trunk's centre that holds a standing robot.
    pub fn reach(&self) -> f32 {
        let (head, arm) = (&self.limbs[HEAD], &self.limbs[0]);
        match self.anatomy {
            Anatomy::Quadruped => head.shoulder().x + head.tip.x + self.paw_radius,
            Anatomy::Biped => arm.shoulder().y + arm.links[0].shape.bounds().1.y,
        }
    }
}

fn check_joints(limbs: [(&str, &[JointSpec]); 3]) -> Result<(), InputError> {
    for (name, joints) in limbs {
        if let Some(index) = joints.iter().position(|joint| !(joint.min..=joint.max).contains(&joint.rest)) {
            return Err(InputError::at(format!("{name}.joints[{index}]"), "must have min ≤ rest ≤ max"));
        }
    }
    Ok(())
}

/// A box in a robot's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Block {
    #[serde(deserialize_with = "bounds::mass")]
    mass: f32,
    #[serde(deserialize_with = "bounds::point")]
    centre: Vector3<f32>,
    #[serde(deserialize_with = "bounds::size")]
    size: Vector3<f32>,
}

impl Block {
    fn link(&self, friction: f32) -> Link {
        Link { mass: self.mass, shape: Shape::Box { centre: self.centre, size: self.size }, friction }
    }
}

fn rod(to: Vector3<f32>, radius: f32) -> Shape {
    Shape::Capsule(Capsule { from: Vector3::zeros(), to, radius })
}
