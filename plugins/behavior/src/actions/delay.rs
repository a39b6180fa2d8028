//! How long a kick takes to bring about, and what that costs.

use robosoccer_model::{BallMotion, Kick, Xy, wrap_angle};

use super::Chooser;
use super::prospects::{direction, heading};
use super::worth::logistic;

/// How fast a robot goes round a ball, and how fast it turns with one under its chin, in rad/s.
const ORBITING: f32 = 0.9;
const PIVOTING: f32 = 1.1;
/// Seconds of the time for holding the ball that the grab and the shot take up.
const HANDLING: f32 = 1.3;
/// An opponent this near the ball, in metres, keeps a chin from coming down on it for about this many seconds.
const JOSTLING: (f32, f32) = (0.45, 2.5);
/// Where a robot's centre is as it goes round the ball, in metres from it, and how far that stays from the rules' limits.
const ORBIT: f32 = 0.25;
const MARGIN: f32 = 0.06;
/// An opponent or a post this near that way round is in the way, in metres, and costs up to this many seconds.
const IN_THE_WAY: (f32, f32) = (0.27, 5.0);
/// Seconds that an opponent at the ball needs to play it, and the doubt about who will be first.
const THEIR_DELAY: f32 = 2.0;
const DOUBT: f32 = 1.2;
/// What a second costs with nobody near.
const IMPATIENCE: f32 = 0.012;
/// Once a contested ball has lain still for this many seconds, each further second adds this to that cost. It ends a scrum.
const RESTLESSNESS: (f32, f32) = (2.0, 0.025);

impl Chooser<'_> {
    /// For each way, the seconds until a kick would send the ball that way, or none if the rules or a team-mate
    /// keep the robot from it.
    pub(super) fn delays(&self, kick: Kick, motion: &BallMotion) -> impl Fn(usize) -> Option<f32> {
        let (to_ball, pitch) = (self.ball - self.survey.here(), &self.setup.league.pitch);
        // As it kicks, the robot has the ball this much further round than the way that the ball goes.
        let offset = motion.ball.angle() - motion.direction;
        let (from, coming, (sin, cos)) = (to_ball.angle(), to_ball.direction(), offset.sin_cos());
        let post = Xy::new(pitch.length.copysign(self.ball.x), pitch.goal_width.copysign(self.ball.y)) / 2.0;
        let walk = (to_ball.length() - ORBIT).max(0.0) / self.setup.gaits[self.team].top_speed.forward;
        let jostling = if self.is_contested() { JOSTLING.1 } else { 0.0 };
        let things = self.survey.opponents.iter().map(|opponent| opponent.position).chain([post]);
        let near: Vec<_> =
            things.filter(|thing| thing.distance(self.ball) < ORBIT.max(motion.ball.length()) + IN_THE_WAY.0).collect();
        move |way| {
            let turn = wrap_angle(direction(way) + offset - from);
            let pivot = turn.abs() / PIVOTING;
            if kick.is_controlled() && pivot >= self.setup.league.rules.holding - HANDLING {
                return None;
            }
            let there = heading(way) * cos + heading(way).left() * sin;
            let halfway = (coming + there).direction();
            let stance = self.ball - there * ORBIT;
            let places = [self.ball - halfway * ORBIT, self.ball - there * motion.ball.length()];
            if self.survey.mates().iter().any(|mate| mate.position.distance(stance) < IN_THE_WAY.0)
                || places.iter().any(|&place| !self.survey.limits.allow(place, MARGIN))
            {
                return None;
            }
            let gap =
                near.iter().flat_map(|thing| places.map(|place| thing.distance(place))).fold(IN_THE_WAY.0, f32::min);
            let hindrance = (2.0 * (1.0 - gap / IN_THE_WAY.0)).min(1.0) * IN_THE_WAY.1 * turn.abs().min(1.0);
            // From far off, most of the way round is made on the way there.
            let round = turn.abs() / ORBITING - (turn.abs().min(1.5) / ORBITING) * (walk / 2.0).min(0.6);
            Some(walk + hindrance + motion.measured.delay + if kick.is_controlled() { jostling + pivot } else { round })
        }
    }

    fn is_contested(&self) -> bool {
        self.survey.opponents.iter().any(|opponent| opponent.position.distance(self.ball) < JOSTLING.0)
    }

    pub(super) fn race(&self) -> Race {
        let scrum = if self.is_contested() { self.survey.ball_still_for } else { 0.0 };
        Race {
            theirs: self.soonest(self.survey.opponents.iter().map(|opponent| opponent.position), self.ball),
            if_lost: self.worth_to_them(self.ball),
            impatience: IMPATIENCE + RESTLESSNESS.1 * (scrum - RESTLESSNESS.0).clamp(0.0, 4.0),
        }
    }
}

/// What time costs: an opponent may get to the ball first.
pub struct Race {
    /// Seconds until one is there.
    theirs: f32,
    if_lost: f32,
    impatience: f32,
}

impl Race {
    /// What turns a kick's worth into its score, if it is this many seconds away.
    pub fn timing(&self, delay: f32) -> impl Fn(f32) -> f32 + use<> {
        let in_time = logistic((self.theirs + THEIR_DELAY - delay) / DOUBT);
        let otherwise = (1.0 - in_time) * self.if_lost - self.impatience * delay;
        move |worth| in_time * worth + otherwise
    }
}
