//! The look command: where the head points, and when the body helps.

use std::f32::consts::TAU;

use robosoccer_core::{Failure, Look, SkillStatus};
use robosoccer_model::frame::Ground;
use robosoccer_model::{HEAD, LimbAngles, Xy, Xyz};

use crate::look_at;
use crate::situation::Situation;

/// A neck that tilts lower than this puts the muzzle on a ball at the robot's feet.
const LOWEST_TILT: f32 = -0.5;
/// Seconds for the head to sweep to each side and back.
const SWEEP_PERIOD: f32 = 1.1;
/// How far it sweeps to each side, in radians.
const SWEEP: f32 = 1.4;
/// Seconds for which the head looks ahead before it sweeps.
const DWELL: f32 = 0.1;
/// A search looks at the carpet this far away as it sweeps out, and this far as it sweeps back, in metres.
const SEARCH_RANGES: [f32; 2] = [0.55, 0.25];
/// Seconds of searching after which the body turns too.
const SEARCH_PATIENCE: f32 = 0.3;
/// The body turns for a target that is beyond this share of the head's pan.
const COMFORTABLE_PAN: f32 = 0.8;
/// The rad/s that the body turns for each radian beyond that.
const TURN_GAIN: f32 = 5.0;
/// A point is under a biped within this share of its trunk's height.
const UNDERNEATH: f32 = 0.6;
/// A target is near the middle of the image within this many radians.
const CENTRED: f32 = 0.2;

/// What the head does on one tick.
pub struct Glance {
    pub angles: LimbAngles,
    /// The turn that would help, in rad/s.
    pub body_turn: f32,
    pub status: SkillStatus,
}

#[derive(Clone, Debug, Default)]
pub struct Gaze {
    /// Seconds for which the head has been sweeping.
    swept: f32,
    ball_was_right: bool,
}

impl Gaze {
    pub fn step(&mut self, look: Look, now: &Situation) -> Glance {
        match (look, now.ball) {
            (Look::At(point), _) => self.follow(point, now),
            (Look::Ball, Some(ball)) => {
                self.ball_was_right = ball.position.y < 0.0;
                self.follow(ball.position.at_height(now.ball_radius), now)
            }
            (Look::Ball, None) => {
                let range = SEARCH_RANGES[usize::from(self.sweep_phase().cos() < 0.0)];
                let angles = self.sweep(range, now.ball_radius, now);
                let body_turn = if self.swept > SEARCH_PATIENCE { self.side() * now.gait.top_speed.turn } else { 0.0 };
                Glance { angles, body_turn, status: SkillStatus::Failed(Failure::BallLost) }
            }
            (Look::Around, _) => {
                Glance { angles: self.sweep(10.0, 0.0, now), body_turn: 0.0, status: SkillStatus::Running }
            }
        }
    }

    fn side(&self) -> f32 {
        if self.ball_was_right { -1.0 } else { 1.0 }
    }

    fn sweep_phase(&self) -> f32 {
        TAU * (self.swept - DWELL).max(0.0) / SWEEP_PERIOD
    }

    fn sweep(&mut self, range: f32, height: f32, now: &Situation) -> LimbAngles {
        self.swept = (self.swept + now.seconds) % (1000.0 * SWEEP_PERIOD);
        let bearing = self.side() * SWEEP * self.sweep_phase().sin();
        let neck = Xy::new(now.robot.limbs[HEAD].shoulder().x, 0.0);
        point_head((neck + Xy::polar(range, bearing)).at_height(height), now)
    }

    fn follow(&mut self, point: Xyz<Ground>, now: &Situation) -> Glance {
        self.swept = 0.0;
        let (pan, bearing) = (now.robot.pan(), point.xy().angle());
        // A ball at a biped's feet is straight under its head, which has no need to turn for it.
        let is_underneath =
            point.xy().length() < UNDERNEATH * now.readings.trunk_to_ground.position().z && now.is_biped();
        let point = if is_underneath { Xy::new(point.xy().length(), 0.0).at_height(point.z) } else { point };
        let within_reach = bearing.clamp(COMFORTABLE_PAN * pan.min, COMFORTABLE_PAN * pan.max);
        let lens_to_ground = now.readings.lens_to_ground(now.robot);
        let seen = lens_to_ground.inverse() * point;
        let is_centred = seen.y.hypot(seen.z) < CENTRED * seen.x;
        Glance {
            angles: point_head(point, now),
            body_turn: (bearing - within_reach) * TURN_GAIN,
            status: if is_centred { SkillStatus::Succeeded } else { SkillStatus::Running },
        }
    }
}

fn point_head(point: Xyz<Ground>, now: &Situation) -> LimbAngles {
    look_at(&now.robot.limbs[HEAD], now.readings.trunk_to_ground.inverse() * point, LOWEST_TILT)
}
