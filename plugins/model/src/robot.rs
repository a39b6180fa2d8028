//! A robot as data: one spec gives its colliders, its kinematics, its meshes and its look in other robots' cameras.

use nalgebra::{Isometry3, Translation3, UnitQuaternion};

use crate::frame::{Ground, Lens, Trunk};
use crate::robot_file::RobotFile;
use crate::{CameraSpec, Capsule, DataFiles, InputError, Limb, Link, Pose3, Xyz};

/// How many legs a robot has. They are the first limbs: front left, front right, rear left, rear right.
pub const LEGS: usize = 4;
/// The head's place among the limbs.
pub const HEAD: usize = LEGS;
/// How many limbs a robot has.
pub const LIMBS: usize = LEGS + 1;

/// Three angles for each limb, in radians.
pub type JointAngles = [[f32; 3]; LIMBS];

/// A file in `robots/`.
#[derive(Clone, Debug)]
pub struct RobotSpec {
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
    /// The radius of a paw.
    pub paw_radius: f32,
    /// What hides things from other robots' cameras, in the trunk's frame.
    pub silhouette: Vec<Capsule>,
    /// The trunk.
    pub trunk: Link,
    /// The legs, and then the head.
    pub limbs: [Limb; LIMBS],
    /// The camera.
    pub camera: CameraSpec,
}

impl RobotSpec {
    /// Reads `robots/<name>.toml`.
    pub fn load(data: &DataFiles, name: &str) -> Result<Self, InputError> {
        data.load("robots", name, "robot", |file: RobotFile| {
            let spec = file.assemble()?;
            data.find("gaits", &spec.gait, "gait")?;
            Ok(spec)
        })
    }

    /// The angles that the referee puts it down with.
    pub fn rest(&self) -> JointAngles {
        self.limbs.each_ref().map(|limb| limb.joints.map(|joint| joint.rest))
    }

    /// The centre of each paw.
    pub fn paws(&self, angles: &JointAngles) -> [Xyz<Trunk>; LEGS] {
        std::array::from_fn(|leg| self.limbs[leg].tip_position(angles[leg]))
    }

    /// Where the camera is.
    pub fn lens_to_trunk(&self, angles: &JointAngles) -> Pose3<Lens, Trunk> {
        let head = &self.limbs[HEAD];
        Pose3::new(head.link_poses(angles[HEAD])[1] * Translation3::from(head.tip))
    }

    /// How far a point is from the head, when that is at these angles.
    pub fn distance_to_head(&self, angles: [f32; 3], point: Xyz<Trunk>) -> f32 {
        let head = &self.limbs[HEAD];
        head.links[1].shape.distance(head.link_poses(angles)[1].inverse_transform_point(&point.vector().into()).coords)
    }

    /// Where the trunk is when it leans by `tilt` and the lowest paw is on the carpet.
    pub fn trunk_to_ground(&self, angles: &JointAngles, tilt: UnitQuaternion<f32>) -> Pose3<Trunk, Ground> {
        let lowest = self.paws(angles).map(|paw| (tilt * paw.vector()).z).into_iter().fold(0.0, f32::min);
        Pose3::new(Isometry3::from_parts(Translation3::new(0.0, 0.0, self.paw_radius - lowest), tilt))
    }

    /// Where the trunk is when the robot stands at rest on all four paws.
    pub fn standing(&self) -> Pose3<Trunk, Ground> {
        let [front, _, rear, _] = self.paws(&self.rest());
        let pitch = (front.z - rear.z).atan2(front.x - rear.x);
        self.trunk_to_ground(&self.rest(), UnitQuaternion::from_euler_angles(0.0, pitch, 0.0))
    }

    /// The radius of a circle round the trunk's centre that holds a standing robot.
    pub fn reach(&self) -> f32 {
        let head = &self.limbs[HEAD];
        head.shoulder.x + head.tip.x + self.paw_radius
    }
}
