//! How long a kick takes to bring about, and what that costs.

use robosoccer_model::{BallMotion, Kick, Xy, wrap_angle};

use super::Chooser;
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
    /// Seconds until a kick would send the ball this way, or none if the rules or a team-mate keep the robot from it.
    pub(super) fn delay(&self, kick: Kick, motion: &BallMotion, direction: f32) -> Option<f32> {
        let (to_ball, facing) = (self.ball - self.survey.here(), direction - motion.direction);
        let from = to_ball.angle();
        let turn = wrap_angle(facing + motion.ball.angle() - from);
        let pitch = &self.setup.league.pitch;
        let post = Xy::new(pitch.length.copysign(self.ball.x), pitch.goal_width.copysign(self.ball.y)) / 2.0;
        let stance = self.ball - Xy::polar(ORBIT, from + turn);
        if self.survey.mates().iter().any(|mate| mate.position.distance(stance) < IN_THE_WAY.0) {
            return None;
        }
        let mut hindrance: f32 = 0.0;
        for (share, radius) in [(0.5, ORBIT), (1.0, motion.ball.length())] {
            let place = self.ball - Xy::polar(radius, from + share * turn);
            if !self.survey.limits.allow(place, MARGIN) {
                return None;
            }
            let things = self.survey.opponents.iter().map(|opponent| opponent.position).chain([post]);
            let gap = things.map(|thing| thing.distance(place));
            hindrance = hindrance.max(2.0 * (1.0 - gap.fold(IN_THE_WAY.0, f32::min) / IN_THE_WAY.0));
        }
        let hindrance = hindrance.min(1.0) * IN_THE_WAY.1 * turn.abs().min(1.0);
        let walk = (to_ball.length() - ORBIT).max(0.0) / self.setup.gaits[self.team].top_speed.forward;
        if !kick.is_controlled() {
            // From far off, most of the way round is made on the way there.
            let round = turn.abs() / ORBITING - (turn.abs().min(1.5) / ORBITING) * (walk / 2.0).min(0.6);
            return Some(walk + round + hindrance + motion.measured.delay);
        }
        let pivot = turn.abs() / PIVOTING;
        let lining_up = walk + motion.measured.delay + if self.is_contested() { JOSTLING.1 } else { 0.0 };
        (pivot < self.setup.league.rules.holding - HANDLING).then_some(lining_up + pivot + hindrance)
    }

    fn is_contested(&self) -> bool {
        self.survey.opponents.iter().any(|opponent| opponent.position.distance(self.ball) < JOSTLING.0)
    }

    /// What turns a kick's worth into its score, if it is this many seconds away: an opponent may get there first.
    pub(super) fn timing(&self, delay: f32) -> impl Fn(f32) -> f32 + use<> {
        let theirs = self.soonest(self.survey.opponents.iter().map(|opponent| opponent.position), self.ball);
        let in_time = logistic((theirs + THEIR_DELAY - delay) / DOUBT);
        let scrum = if self.is_contested() { self.survey.ball_still_for } else { 0.0 };
        let impatience = IMPATIENCE + RESTLESSNESS.1 * (scrum - RESTLESSNESS.0).clamp(0.0, 4.0);
        let otherwise = (1.0 - in_time) * self.worth_to_them(self.ball) - impatience * delay;
        move |worth| in_time * worth + otherwise
    }
}
