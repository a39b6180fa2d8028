//! Walking.

use rand::RngExt;
use robosoccer_core::{Intent, Look, Odometry, Random, Team, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Pose2, Xy, wrap_angle};

use super::tracking::Tracking;
use crate::rig::{Conditions, Rig};

/// Each way of walking, asked for at more than any gait gives.
pub const WAYS: [(&str, Walk); 4] = [
    ("forward", Walk::new(9.0, 0.0, 0.0)),
    ("back", Walk::new(-9.0, 0.0, 0.0)),
    ("sideways", Walk::new(0.0, 9.0, 0.0)),
    ("turn", Walk::new(0.0, 0.0, 99.0)),
];

/// A robot that walks, and the worst and the mean of what has been seen of it.
pub struct Walker {
    pub rig: Rig,
    pub look: Option<Look>,
    pub falls: u32,
    /// The fastest joint, as a share of its top speed.
    pub joint_speed: f32,
    pub tracking: Tracking,
    ticks: f32,
    rocking: f32,
    sliding: f32,
}

/// One stretch of walking.
pub struct Stretch {
    /// The mean velocity, relative to the robot.
    pub speed: Walk,
    /// What its odometry made of that.
    pub reckoned: Walk,
}

impl Walker {
    pub fn new(conditions: Conditions) -> Self {
        let rig = Rig::new(conditions, Xy::new(25.0, 25.0));
        Self {
            rig,
            look: None,
            tracking: Tracking::default(),
            falls: 0,
            joint_speed: 0.0,
            ticks: 0.0,
            rocking: 0.0,
            sliding: 0.0,
        }
    }

    /// Comes up to speed, and then walks for `seconds`.
    pub fn steady(&mut self, walk: Walk, seconds: f32) -> Stretch {
        self.walk(walk, 2.0 * self.rig.simulation.setup().gaits[Team::Home].ramp);
        self.walk(walk, seconds)
    }

    /// Walks under commands that change at random, for `seconds` or a little more.
    pub fn wander(&mut self, random: &mut Random, seconds: f32) {
        let end = self.rig.seconds() + seconds;
        while self.rig.seconds() < end {
            let [forward, left, turn] = [0.6, 0.3, 3.0]
                .map(|top: f32| if random.random_bool(0.3) { 0.0 } else { random.random_range(-top..top) });
            self.walk(Walk::new(forward, left, turn), random.random_range(0.1..1.5));
        }
    }

    pub fn walk(&mut self, walk: Walk, seconds: f32) -> Stretch {
        self.rig.command(Intent { walk: Some(walk), look: self.look, ..Intent::default() });
        let mut stretch = Stretch { speed: Walk::default(), reckoned: Walk::default() };
        let add = |sum: &mut Walk, step: Pose2<Ground, Ground>| {
            sum.velocity += step.position / seconds;
            sum.turn += wrap_angle(step.heading) / seconds;
        };
        let tick = self.rig.simulation.clock().tick();
        for _ in 0..self.rig.simulation.clock().ticks_in(seconds) {
            let soles = self.rig.body().soles;
            self.rig.simulation.tick();
            let body = self.rig.body();
            add(&mut stretch.speed, body.before.ground_to_pitch().inverse() * body.now.ground_to_pitch());
            add(&mut stretch.reckoned, self.rig.robot::<Odometry>().step);
            self.falls += u32::from(body.before.is_upright() && !body.now.is_upright());
            self.joint_speed = self.joint_speed.max(self.rig.joint_speed());
            self.tracking.note(&self.rig);
            self.ticks += 1.0;
            self.rocking += body.spin.xy().norm_squared();
            let feet = self.rig.simulation.setup().robot.anatomy.feet();
            let slides = feet.map(|foot| soles[foot].xy().distance(body.soles[foot].xy()));
            self.sliding += slides.fold(f32::MAX, f32::min) / tick;
        }
        stretch
    }

    /// The root mean square of the trunk's roll and pitch rates, in rad/s.
    pub fn rocking(&self) -> f32 {
        (self.rocking / self.ticks).sqrt()
    }

    /// The mean speed of the slowest paw, in m/s.
    pub fn sliding(&self) -> f32 {
        self.sliding / self.ticks
    }
}

/// How much of a speed is the way that was asked for.
pub fn along(speed: Walk, way: Walk) -> f32 {
    if way.turn == 0.0 { speed.velocity.dot(way.velocity.direction()) } else { speed.turn * way.turn.signum() }
}
