//! What it is worth to the team that the ball comes to rest at a place.

use robosoccer_model::Xy;
use robosoccer_model::frame::Field;

use super::{Action, Chooser};

/// Having the ball anywhere is worth this, the whole length of the pitch this much more, and an open goal this much more.
const POSSESSION: f32 = 0.01;
const PROGRESS: f32 = 0.15;
const CHANCE: f32 = 0.45;
/// The chance that a team loses the ball again before it has done anything with it.
const TURNOVER: f32 = 0.4;
/// A goal that spans this angle is about two thirds of an open one, in radians.
const OPENING: f32 = 0.8;
/// The share of its top speed that a robot averages in a race for the ball, and the doubt about who wins, in seconds.
const RACING: f32 = 0.85;
const DOUBT: f32 = 1.2;
/// Seconds before the robot that kicked is up and away, and that it costs to come at the ball from the far goal's side.
const RECOVERY: f32 = 0.8;
const WRONG_SIDE: f32 = 1.0;
/// Some opponent, seen or not, gets anywhere in this many seconds on a pitch of this length, in metres.
const UNSEEN: (f32, f32) = (8.0, 5.4);
/// A pass is at least this long, in metres.
const SHORTEST_PASS: f32 = 0.65;

/// From 0 to 1, and a half at zero. It is shaped like the logistic function, and is quicker to work out.
pub fn logistic(x: f32) -> f32 {
    0.5 + 0.25 * x / (1.0 + x * x / 4.0).sqrt()
}

impl Chooser<'_> {
    /// The worth of having the ball here.
    fn worth_to_us(&self, place: Xy<Field>) -> f32 {
        self.threat(place) - TURNOVER * self.threat_to_us(place)
    }

    /// The worth of the opponent having it here.
    pub(super) fn worth_to_them(&self, place: Xy<Field>) -> f32 {
        TURNOVER * self.threat(place) - self.threat_to_us(place)
    }

    /// Fear makes the opponent's chances loom larger.
    fn threat_to_us(&self, place: Xy<Field>) -> f32 {
        self.threat(-place) * (0.3 + self.fear)
    }

    /// About the chance of a goal from having the ball here.
    fn threat(&self, place: Xy<Field>) -> f32 {
        let pitch = &self.setup.league.pitch;
        let to_goal = Xy::new(pitch.length / 2.0, 0.0) - place;
        let opening = pitch.goal_width * to_goal.x.max(0.0) / (to_goal.dot(to_goal) + pitch.goal_width.powi(2) / 8.0);
        POSSESSION + PROGRESS * (1.0 - to_goal.length() / pitch.length) + CHANCE * opening / (opening + OPENING / 2.0)
    }

    /// Seconds until the first of these robots is at a place.
    pub(super) fn soonest(&self, robots: impl Iterator<Item = Xy<Field>>, place: Xy<Field>) -> f32 {
        robots.map(|robot| robot.distance(place)).fold(100.0, f32::min) * self.racing_pace()
    }

    /// In seconds a metre.
    fn racing_pace(&self) -> f32 {
        1.0 / (RACING * self.setup.gaits[self.team].top_speed.forward)
    }

    /// The worth of a ball that stops here, going by the race for it, and what that makes the kick.
    pub(super) fn worth_at_rest(&self, place: Xy<Field>) -> (Action, f32) {
        let pace = self.racing_pace();
        let arrival = |robot: Xy<Field>, forward: f32| {
            let wrong_side = (1.0 - forward * (place - robot).direction().x) / 2.0;
            place.distance(robot) * pace + WRONG_SIDE * wrong_side
        };
        let mates = self.survey.mates().iter().filter(|mate| !mate.keeps_goal);
        let mate = mates.map(|mate| arrival(mate.position, 1.0)).fold(100.0, f32::min);
        let own = if self.survey.keeps_goal() { 100.0 } else { arrival(self.ball, 1.0) + RECOVERY };
        let unseen = UNSEEN.0 * (self.setup.league.pitch.length / UNSEEN.1).max(1.0);
        let theirs =
            self.survey.opponents.iter().map(|opponent| arrival(opponent.position, -1.0)).fold(unseen, f32::min);
        let ours = logistic((theirs - mate.min(own)) / DOUBT);
        let action = match (ours > 0.5, mate < own && place.distance(self.ball) > SHORTEST_PASS) {
            (false, _) => Action::Clear,
            (true, true) => Action::Pass,
            (true, false) => Action::Dribble,
        };
        (action, ours * self.worth_to_us(place) + (1.0 - ours) * self.worth_to_them(place))
    }
}
