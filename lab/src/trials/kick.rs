//! Kicking and grabbing.

use std::f32::consts::PI;

use rand::{RngExt, SeedableRng};
use robosoccer_core::{CameraKind, Intent, MotorRequest, Random, Shoot, SkillStatus};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{BallMotion, Kick, Motions, Xy, wrap_angle};

use crate::rig::{Conditions, Rig};

/// A robot that has not kicked by now never will, in seconds.
pub const PATIENCE: f32 = 15.0;
/// A kick has moved the ball once it has gone this far, in metres.
const MOVED: f32 = 0.05;
/// Seconds after its kick for which a biped must stay up.
const SETTLING: f32 = 1.0;

/// What came of the first kick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    /// Seconds from the start until the kick first moved the ball.
    pub seconds: f32,
    /// From where the ball lay before the kick to where it stops, in metres.
    pub distance: f32,
    /// How far that is off the aim, in radians.
    pub error: f32,
    /// The fastest joint, as a share of its top speed.
    pub joint_speed: f32,
    /// Whether the robot stayed upright.
    pub upright: bool,
    /// Where the ball lay as the kick began.
    pub lay: Xy<Ground>,
    /// The way that it went, anticlockwise from where the robot then faced.
    pub direction: f32,
    /// Seconds from then until it was struck.
    pub delay: f32,
}

impl Shot {
    pub fn is_good(&self) -> bool {
        self.goes(2.0)
    }

    /// Whether it went this far, within 15° of its aim.
    pub fn goes(&self, metres: f32) -> bool {
        self.distance >= metres && self.error.abs() <= 15f32.to_radians()
    }
}

/// A place from 0.25 m to `range` away, evenly over the area, on any side of the robot.
fn anywhere(random: &mut Random, range: f32) -> Xy<Pitch> {
    Xy::polar(random.random_range(0.25f32.powi(2)..range.powi(2)).sqrt(), random.random_range(-PI..PI))
}

/// Finds a still ball within `range`, walks up to it and kicks it any way at all.
pub fn walk_up(conditions: Conditions, kick: Kick, range: f32, power: f32) -> Shot {
    let mut random = Random::seed_from_u64(conditions.seed);
    let rig = Rig::new(conditions, anywhere(&mut random, range));
    shoot(rig, kick, random.random_range(-PI..PI), power)
}

/// Walks up to a ball that lies a metre off on any side, and kicks it any way at all.
pub fn from_a_metre(conditions: Conditions) -> Shot {
    let mut random = Random::seed_from_u64(conditions.seed);
    let rig = Rig::new(conditions, Xy::polar(1.0, random.random_range(-PI..PI)));
    shoot(rig, Kick::Lunge, random.random_range(-PI..PI), 1.0)
}

/// Takes the last few steps to a ball that lies about ahead, and kicks it. It has up to `turn` radians to go round.
pub fn step_up(conditions: Conditions, kick: Kick, turn: f32, power: f32) -> Shot {
    let mut random = Random::seed_from_u64(conditions.seed);
    let rig = Rig::new(conditions, Xy::new(0.34, random.random_range(-0.05..0.05)));
    let direction = rig.simulation.setup().motions.nearest_kick(kick).1.direction;
    shoot(rig, kick, direction + random.random_range(-turn..turn), power)
}

/// Kicks at once, with the ball `offset` from the kick's own spot.
pub fn on_the_spot(conditions: Conditions, kick: Kick, offset: Xy<Pitch>, power: f32) -> Shot {
    let mut rig = Rig::with(conditions, Xy::new(1.0, 0.0), |setup| {
        setup.settings.home.camera = CameraKind::Exact;
        let Motions { kick, grab, other_kicks, .. } = &mut setup.motions;
        for motion in other_kicks.iter_mut().map(|(_, motion)| motion).chain([kick, grab]) {
            motion.tolerance = Xy::new(1.0, 1.0);
        }
    });
    let &BallMotion { ball: spot, direction, .. } = rig.simulation.setup().motions.nearest_kick(kick).1;
    let ball = rig.simulation.ball();
    rig.simulation.place(|placer| placer.place_ball(ball, Xy::new(spot.x, spot.y) + offset));
    shoot(rig, kick, direction, power)
}

fn shoot(mut rig: Rig, kick: Kick, aim: f32, power: f32) -> Shot {
    let mut shot = Shot { seconds: PATIENCE, error: PI, upright: true, ..Shot::default() };
    let mut start = None;
    while rig.seconds() < PATIENCE {
        let direction = wrap_angle(aim - rig.place().heading);
        rig.command(Intent { shoot: Some(Shoot { direction, power }), kick, ..Intent::default() });
        rig.simulation.tick();
        shot.upright &= rig.body().now.is_upright();
        let ball = rig.ball().now.position.xy();
        if rig.robot::<MotorRequest>().kicking {
            shot.joint_speed = shot.joint_speed.max(rig.joint_speed());
            if start.get_or_insert((ball, rig.place(), rig.seconds())).0.distance(ball) < MOVED {
                shot.seconds = rig.seconds();
            }
        } else if let Some((lay, place, began)) = start {
            if rig.is_biped() {
                shot.upright &= stays_up(&mut rig);
            }
            let ball = rig.ball().now.position.xy();
            // By now the ball rolls, and its model says where it stops.
            let velocity = Xy::new(rig.ball().velocity.x, rig.ball().velocity.y);
            let travel = ball + rig.simulation.setup().league.ball.roll(velocity, f32::INFINITY).0 - lay;
            let speed = rig.simulation.setup().league.ball.speed_to_roll(travel.length());
            return Shot {
                distance: travel.length(),
                error: wrap_angle(travel.angle() - aim),
                lay: place.inverse() * lay,
                direction: wrap_angle(travel.angle() - place.heading),
                delay: (shot.seconds - began - MOVED / speed).max(0.0),
                ..shot
            };
        }
    }
    shot
}

/// A biped may fall after its kick, and its ball may fly. This waits for both.
fn stays_up(rig: &mut Rig) -> bool {
    rig.command(Intent::default());
    let (end, radius) = (rig.seconds() + SETTLING, rig.simulation.setup().league.ball.radius);
    let mut is_up = true;
    while rig.seconds() < end || rig.ball().now.position.z > 1.05 * radius && rig.seconds() < end + PATIENCE {
        rig.simulation.tick();
        is_up &= rig.body().now.is_upright();
    }
    is_up
}

/// Seconds until a ball within a metre is under the chin, if the robot knows so and is right.
pub fn grab(conditions: Conditions) -> Option<f32> {
    let mut rig = Rig::new(conditions, anywhere(&mut Random::seed_from_u64(conditions.seed), 1.0));
    rig.command(Intent { grab: true, ..Intent::default() });
    while rig.report().grab != SkillStatus::Succeeded && rig.seconds() < PATIENCE {
        rig.simulation.tick();
    }
    let seconds = rig.seconds();
    rig.simulation.run_for(1.0);
    let ball = rig.place().inverse() * rig.ball().now.position.xy();
    let is_held =
        rig.report().grab == SkillStatus::Succeeded && ball.distance(rig.simulation.setup().motions.grab.ball) < 0.04;
    is_held.then_some(seconds)
}
