//! What a robot feels of its own body.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use nalgebra::{UnitQuaternion, Vector3};
use robosoccer_model::frame::{Ground, Lens, Trunk};
use robosoccer_model::{JointAngles, LEGS, Pose3, RobotSpec};

/// The encoders, the inertial unit and the senses of the feet, new every tick.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
pub struct Readings {
    /// The joint encoders.
    pub angles: JointAngles,
    /// The trunk's roll and pitch. The inertial unit has no compass, so this holds no heading.
    #[reflect(ignore)]
    pub tilt: UnitQuaternion<f32>,
    /// The gyro, in rad/s about the trunk's axes.
    #[reflect(ignore)]
    pub spin: Vector3<f32>,
    /// The accelerometer, in m/s² along the trunk's axes. At rest it reads gravity, upward.
    #[reflect(ignore)]
    pub acceleration: Vector3<f32>,
    /// Which paws are on the ground. A biped's hands, which come first, never are.
    pub paws_down: [bool; LEGS],
    /// The force on each of a biped's soles, in newtons, in the same order. A quadruped has only switches.
    pub pressure: [f32; LEGS],
    /// True for one tick when the robot has been picked up and put down. It is not told where.
    pub lifted: bool,
    /// Where the trunk is above the carpet, going by the encoders and the tilt.
    pub trunk_to_ground: Pose3<Trunk, Ground>,
}

impl Readings {
    /// What a robot feels when it stands at rest.
    pub fn at_rest(robot: &RobotSpec) -> Self {
        let trunk_to_ground = robot.standing();
        Self {
            angles: robot.rest(),
            tilt: trunk_to_ground.isometry.rotation,
            spin: Vector3::zeros(),
            acceleration: Vector3::zeros(),
            paws_down: std::array::from_fn(|limb| robot.anatomy.feet().contains(&limb)),
            pressure: [0.0; LEGS],
            lifted: false,
            trunk_to_ground,
        }
    }

    /// Where its camera is above the carpet, going by the encoders and the tilt.
    pub fn lens_to_ground(&self, robot: &RobotSpec) -> Pose3<Lens, Ground> {
        self.trunk_to_ground * robot.lens_to_trunk(&self.angles)
    }

    /// Whether its back is over 60° from straight up.
    pub fn is_tipped(&self) -> bool {
        self.up().z < 0.5
    }

    /// Which way is up, along the trunk's axes.
    pub fn up(&self) -> Vector3<f32> {
        self.tilt.inverse_transform_vector(&Vector3::z())
    }
}
