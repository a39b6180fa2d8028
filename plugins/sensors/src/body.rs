//! The senses of a robot's own body.

use bevy_app::App;
use bevy_ecs::prelude::*;
use nalgebra::{UnitQuaternion, Vector3};
use rand::RngExt;
use rand_distr::StandardNormal;
use robosoccer_core::{
    Clock, Conditions, InMatch, Match, Random, Readings, RobotId, SetUp, Stage, Tick, random_stream,
};
use robosoccer_model::{Anatomy, RobotSpec};
use robosoccer_world::{Physics, RobotBody};

/// A paw's switch closes when its sole is this near the carpet.
const SWITCH_TRAVEL: f32 = 0.001;
/// A sole that feels pressure is down when it bears this many newtons.
const BEARING: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SetUp, fit.in_set(Stage::Sense)).add_systems(Tick, sense.in_set(Stage::Sense));
}

#[derive(Component, Clone)]
struct BodySensors {
    random: Random,
    last_velocity: Vector3<f32>,
}

fn fit(mut commands: Commands, robots: Query<(Entity, &RobotId, &InMatch)>, matches: Query<&Match>) -> Result {
    for (robot, &id, in_match) in &robots {
        let settings = &matches.get(in_match.0)?.settings;
        commands.entity(robot).insert(BodySensors {
            random: random_stream(settings.seed, id, "inertial unit"),
            last_velocity: Vector3::zeros(),
        });
    }
    Ok(())
}

fn sense(
    mut robots: Query<(&mut BodySensors, &mut Readings, &RobotBody, &RobotId, &InMatch)>,
    matches: Query<(&Match, &Clock, &Conditions)>,
) -> Result {
    for (mut sensors, mut readings, body, id, in_match) in &mut robots {
        let (setup, clock, conditions) = matches.get(in_match.0)?;
        *readings = sensors.read(body, &setup.robot, conditions.noise[id.team].tilt, clock.tick());
    }
    Ok(())
}

impl BodySensors {
    fn read(&mut self, body: &RobotBody, robot: &RobotSpec, tilt_noise: f32, seconds: f32) -> Readings {
        let rotation = body.now.trunk_to_pitch.isometry.rotation;
        let [roll, pitch] = [(); 2].map(|()| tilt_noise * self.random.sample::<f32, _>(StandardNormal));
        let heading = UnitQuaternion::new(Vector3::z() * body.now.ground_to_pitch().heading);
        let tilt = UnitQuaternion::new(Vector3::new(roll, pitch, 0.0)) * heading.inverse() * rotation;
        let mut angles = body.now.angles;
        for (angles, limb) in angles.iter_mut().zip(&robot.limbs) {
            let angles = angles[..limb.joints.len()].iter_mut();
            angles.for_each(|angle| *angle = (*angle / robot.encoder_step).round() * robot.encoder_step);
        }
        let gained = if body.placed { Vector3::zeros() } else { body.velocity - self.last_velocity };
        self.last_velocity = body.velocity;
        Readings {
            angles,
            tilt,
            spin: rotation.inverse_transform_vector(&body.spin),
            acceleration: rotation.inverse_transform_vector(&(gained / seconds + Vector3::z() * Physics::GRAVITY)),
            paws_down: match robot.anatomy {
                Anatomy::Quadruped => body.soles.map(|sole| sole.z < SWITCH_TRAVEL),
                Anatomy::Biped => body.pressure.map(|force| force > BEARING),
            },
            pressure: body.pressure,
            lifted: body.placed,
            trunk_to_ground: robot.trunk_to_ground(&angles, tilt),
        }
    }
}
