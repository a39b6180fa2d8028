//! Steps away from a ball that is too near to see. Walking on would put the robot on top of it.

use robosoccer_core::{Intent, Look, Walk};

use super::Outlook;

/// A ball that was last believed this near, in metres, and has gone unseen for this many seconds, may be underneath.
const UNDERNEATH: (f32, f32) = (0.2, 0.6);
/// It steps off for this many seconds at most, and then leaves it for this many.
const STEPPING_OFF: (f32, f32) = (1.8, 2.0);
/// It stays this far from where it may not be, in metres.
const MARGIN: f32 = 0.08;

#[derive(Clone, Debug, Default)]
pub struct Underfoot {
    /// Seconds since it began to step off, and its speed forward.
    stepping: Option<(f32, f32)>,
}

impl Underfoot {
    pub fn step_off(&mut self, now: &Outlook) -> Option<Intent> {
        let ball = now.survey.ground_to_field.inverse() * now.survey.last_ball;
        let is_unseen = now.own_ball.is_none_or(|ball| ball.age > UNDERNEATH.1);
        let top = now.setup.gaits[now.id.team].top_speed;
        let going_on = self.stepping.map(|(seconds, speed)| (seconds + now.seconds, speed));
        let speed = if ball.x < -UNDERNEATH.0 / 2.0 { top.forward / 2.0 } else { -top.back };
        self.stepping = going_on
            .filter(|&(seconds, _)| is_unseen && seconds < STEPPING_OFF.0 + STEPPING_OFF.1)
            .or((is_unseen && ball.length() < UNDERNEATH.0).then_some((0.0, speed)));
        let walk = self
            .stepping
            .filter(|&(seconds, _)| seconds < STEPPING_OFF.0)
            .map(|(_, speed)| Walk::new(speed, 0.0, 0.0))?;
        let is_lawful = now.survey.limits.allow(now.survey.ground_to_field * (walk.velocity / 2.0), MARGIN);
        is_lawful.then_some(Intent { walk: Some(walk), look: Some(Look::Ball), ..Intent::default() })
    }
}
