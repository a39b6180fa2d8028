//! Odometry from the legs: a paw that is on the ground is taken not to slip.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use nalgebra::{Point3, UnitQuaternion, Vector3};
use robosoccer_core::{Odometry, Readings};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Anatomy, LEGS, Pose2, RobotSpec, Xy};

/// With too few paws down to tell, the robot is taken to keep this share of its motion each tick.
const COASTING: f32 = 0.9;
/// The cosine of the most that a biped leans by while it walks. Beyond that its feet slide and roll.
const UPRIGHT: f32 = 0.9;
/// A foot that says a biped goes faster than this, in m/s, is slipping.
const FASTEST: f32 = 1.5;

/// Turns one robot's [`Readings`] into [`Odometry`].
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Debug)]
pub struct Odometer {
    paws: [Option<Paw>; LEGS],
    odometry: Odometry,
    had_frame: bool,
}

/// A paw on the ground.
#[derive(Clone, Copy, Debug)]
struct Paw {
    centre: Xy<Ground>,
    rotation: UnitQuaternion<f32>,
}

impl Odometer {
    /// Takes the readings of one tick of `seconds`. `is_frame` says whether the camera took a frame on this tick.
    pub fn update(&mut self, robot: &RobotSpec, readings: &Readings, is_frame: bool, seconds: f32) -> Odometry {
        if std::mem::replace(&mut self.had_frame, is_frame) {
            self.odometry = Odometry { step: self.odometry.step, ..Odometry::default() };
        }
        let paws = std::array::from_fn(|leg| is_firm(robot, readings, leg).then(|| Paw::new(robot, readings, leg)));
        let before = std::mem::replace(&mut self.paws, paws);
        if readings.lifted {
            self.odometry = Odometry { lifted_since_frame: true, ..Odometry::default() };
        } else {
            let planted = before.into_iter().zip(paws).filter_map(|(before, now)| before.zip(now));
            let pairs = planted.map(|(before, now)| (before.rolled_to(now, robot.paw_radius), now.centre));
            self.odometry.step = match robot.anatomy {
                Anatomy::Quadruped => fit_step(pairs, self.odometry.step),
                Anatomy::Biped => step_on_one_foot(pairs, self.odometry.step, readings, seconds),
            };
            self.odometry.since_frame = self.odometry.since_frame * self.odometry.step;
        }
        self.odometry
    }
}

/// Of a biped's feet, only the one that bears more is trusted: the other may be landing or pushing off.
fn is_firm(robot: &RobotSpec, readings: &Readings, leg: usize) -> bool {
    let firmer = if readings.pressure[2] >= readings.pressure[3] { 2 } else { 3 };
    readings.paws_down[leg] && (robot.anatomy == Anatomy::Quadruped || leg == firmer && readings.up().z > UPRIGHT)
}

impl Paw {
    fn new(robot: &RobotSpec, readings: &Readings, leg: usize) -> Self {
        let limb = &robot.limbs[leg];
        let shank = readings.tilt * limb.end_pose(readings.angles[leg]);
        let centre = shank * Point3::from(limb.tip);
        Self { centre: Xy::new(centre.x, centre.y), rotation: shank.rotation }
    }

    /// Where its centre has gone by rolling, which a round paw does as the shank turns.
    fn rolled_to(self, now: Self, radius: f32) -> Xy<Ground> {
        let roll = (now.rotation * self.rotation.inverse()).scaled_axis().cross(&Vector3::z()) * radius;
        self.centre + Xy::new(roll.x, roll.y)
    }
}

/// One foot twists on the carpet too readily to tell a turn by, so the gyro does.
fn step_on_one_foot(
    mut pairs: impl Iterator<Item = (Xy<Ground>, Xy<Ground>)>,
    last: Pose2<Ground, Ground>,
    readings: &Readings,
    seconds: f32,
) -> Pose2<Ground, Ground> {
    let turn = (readings.tilt * readings.spin).z * seconds;
    let travel = pairs.next().map_or(last.position * COASTING, |(before, now)| before - now.turned(turn));
    Pose2::new(travel.at_most(FASTEST * seconds), turn)
}

/// The least-squares motion that takes each paw's place now to its place before.
fn fit_step(
    pairs: impl Iterator<Item = (Xy<Ground>, Xy<Ground>)>,
    last: Pose2<Ground, Ground>,
) -> Pose2<Ground, Ground> {
    let (mut count, mut before_sum, mut now_sum, mut cosine, mut sine) = (0.0, Xy::ZERO, Xy::ZERO, 0.0, 0.0);
    for (before, now) in pairs {
        count += 1.0;
        before_sum += before;
        now_sum += now;
        cosine += now.dot(before);
        sine += now.left().dot(before);
    }
    if count == 0.0 {
        return Pose2::new(last.position * COASTING, last.heading * COASTING);
    }
    let (before, now) = (before_sum / count, now_sum / count);
    let turn = if count > 1.0 {
        (sine - now.left().dot(before_sum)).atan2(cosine - now.dot(before_sum))
    } else {
        last.heading * COASTING
    };
    Pose2::new(before - now.turned(turn), turn)
}
