//! Where things really are. These components are output: writing to them moves nothing.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use nalgebra::{UnitQuaternion, Vector3};
use robosoccer_model::frame::{Ground, Lens, Pitch, Trunk};
use robosoccer_model::{JointAngles, LEGS, Pose2, Pose3, RobotSpec, Xyz};

/// A robot whose back is within 45° of straight up is upright.
const UPRIGHT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// A robot at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct RobotPose {
    /// Where its trunk is.
    pub trunk_to_pitch: Pose3<Trunk, Pitch>,
    /// Its joints' angles.
    pub angles: JointAngles,
}

impl RobotPose {
    /// Where it stands, and the way that it faces.
    pub fn ground_to_pitch(&self) -> Pose2<Ground, Pitch> {
        let forward = self.trunk_to_pitch.isometry * Vector3::x();
        Pose2::new(self.trunk_to_pitch.position().xy(), forward.y.atan2(forward.x))
    }

    /// Where its camera is.
    pub fn lens_to_pitch(&self, robot: &RobotSpec) -> Pose3<Lens, Pitch> {
        self.trunk_to_pitch * robot.lens_to_trunk(&self.angles)
    }

    /// Whether its back is within 45° of straight up.
    pub fn is_upright(&self) -> bool {
        (self.trunk_to_pitch.isometry * Vector3::z()).z > UPRIGHT
    }
}

/// The truth about a robot.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct RobotBody {
    /// At the end of the latest tick.
    pub now: RobotPose,
    /// One tick before; the same as `now` when it has just been placed.
    pub before: RobotPose,
    /// The trunk's velocity, along the pitch's axes.
    #[reflect(ignore)]
    pub velocity: Vector3<f32>,
    /// The trunk's angular velocity, about the pitch's axes.
    #[reflect(ignore)]
    pub spin: Vector3<f32>,
    /// The lowest point of each paw; or the end of each arm, and the middle of each sole.
    pub soles: [Xyz<Pitch>; LEGS],
    /// The force on each of a biped's soles, in newtons, in the same order.
    pub pressure: [f32; LEGS],
    /// Whether it has been placed since the latest step.
    pub placed: bool,
}

/// The ball at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect)]
pub struct BallPose {
    /// Its centre.
    pub position: Xyz<Pitch>,
    /// How it is turned.
    #[reflect(ignore)]
    pub rotation: UnitQuaternion<f32>,
}

/// The truth about the ball.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct BallBody {
    /// At the end of the latest tick.
    pub now: BallPose,
    /// One tick before; the same as `now` when it has just been placed.
    pub before: BallPose,
    /// Its velocity, along the pitch's axes.
    #[reflect(ignore)]
    pub velocity: Vector3<f32>,
}
