//! The two contacts with the ball that a rigid robot has no moving part for: the kick and the chin.

use rand::RngExt;
use rand_distr::StandardNormal;
use robosoccer_core::{Gist, MatchSetup, Random, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{HEAD, LimbAngles, Xy, Xyz};

use super::Step;
use super::posture::Posture;

/// The chin draws a ball to its spot at this speed for each metre.
const DRAWING_IN: f32 = 8.0;

/// How far a kick has got.
#[derive(Clone, Default)]
pub struct Swing {
    seconds: f32,
    has_struck: bool,
}

impl Swing {
    pub fn has_struck(&self) -> bool {
        self.has_struck
    }

    /// Swings on, and gives the ball's new velocity if the kick meets it in this step.
    pub fn step(&mut self, now: &Step, ball: Xyz<Ground>, random: &mut Random) -> Option<Xy<Ground>> {
        let Gist::Kick(kick, power) = now.request.gist else {
            *self = Self::default();
            return None;
        };
        let (kick, spec) = (now.measured.kick(kick)?, &now.setup.league.ball);
        let began = self.seconds;
        self.seconds += now.seconds;
        let offset = ball.xy() - kick.centre;
        let [ahead, left] = [offset.x / kick.reach.x, offset.y / kick.reach.y];
        let off_centre = ahead * ahead + left * left;
        let is_due = (began..self.seconds).contains(&at_power(kick.delay, power));
        if !is_due || off_centre > 1.0 || ball.z > 2.0 * spec.radius {
            return None;
        }
        self.has_struck = true;
        let [longer, wider] = [(); 2].map(|()| random.sample::<f32, _>(StandardNormal));
        let range = (at_power(kick.range, power) + at_power(kick.scatter, power) * longer).max(0.0);
        let range = range * (1.0 - kick.fading * off_centre);
        Some(Xy::polar(spec.speed_to_roll(range), kick.direction + kick.veer * left + kick.spread * wider))
    }
}

/// Reads between the values at no power, at half and at full.
fn at_power([none, half, full]: [f32; 3], power: f32) -> f32 {
    let above_half = 2.0 * power.clamp(0.0, 1.0) - 1.0;
    half + above_half.abs() * (if above_half < 0.0 { none } else { full } - half)
}

/// Whether the ball keeps the head from going on to these angles.
pub fn is_chin_stopped(setup: &MatchSetup, posture: &Posture, next: LimbAngles, ball: Xyz<Ground>) -> bool {
    let radius = setup.league.ball.radius;
    let gap = |angles| setup.robot.distance_to_head(angles, posture.trunk_to_ground.inverse() * ball) - radius;
    ball.xy().distance(setup.motions.grab.ball) < radius && gap(next) < gap(posture.angles[HEAD]).min(0.0)
}

/// The velocity of a ball that the chin rests on.
pub fn chin_velocity(setup: &MatchSetup, speed: Walk, ball: Xyz<Ground>) -> Xy<Ground> {
    speed.velocity + ball.xy().left() * speed.turn + (setup.motions.grab.ball - ball.xy()) * DRAWING_IN
}
