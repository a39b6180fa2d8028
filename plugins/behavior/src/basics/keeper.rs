//! The keeper: it covers the angle, and gets in the way of shots.

use robosoccer_core::{Block, Intent, Look, Walk};
use robosoccer_model::Xy;

use super::Outlook;
use super::reaction::Reaction;
use super::steering::{Steering, Trip};

/// It stays this far in front of its line, in metres.
const OFF_THE_LINE: f32 = 0.14;
/// A ball is a shot if it comes this fast, in m/s, will arrive in this many seconds, and passes this near, in metres.
const SHOT: (f32, f32, f32) = (0.3, 2.5, 0.5);
/// A shot's speed is underrated at first, so one that seems to roll this share of the way is taken to arrive.
const ARRIVING: f32 = 0.6;
/// It steps across until the ball is this many seconds off, and then drops for this many.
const DROPPING: (f32, f32) = (0.6, 1.0);
/// How far to the side it blocks without leaning, in metres.
const BODY_REACH: f32 = 0.1;
/// Speed for each metre that it is off the ball's way.
const STEP_GAIN: f32 = 5.0;
/// It keeps its eyes on a ball that an opponent is this near, in metres, while its own place is this sure.
const THREAT: f32 = 0.35;
const SURE: f32 = 0.12;

#[derive(Clone, Debug, Default)]
pub struct Keeper {
    reflex: Reaction,
    /// The block that it is in, and the seconds left of it.
    down: Option<(Block, f32)>,
}

impl Keeper {
    /// What to do about a shot, if one is coming.
    pub fn save(&mut self, now: &Outlook) -> Option<Intent> {
        let shot = now.own_ball.filter(|ball| ball.velocity.x < -SHOT.0).and_then(|ball| {
            let (seconds, aside) = ball.arrival()?;
            let rolls = now.setup.league.ball.roll(ball.velocity, f32::INFINITY).0.length();
            (seconds < SHOT.1 && aside.abs() < SHOT.2 && rolls > ARRIVING * ball.position.length())
                .then_some((seconds, aside))
        });
        let has_reacted = self.reflex.after(now.difficulty.keeper.reflex, shot.is_some(), now.seconds);
        let shot = shot.filter(|_| has_reacted);
        let still_down = self.down.map(|(block, left)| (block, left - now.seconds)).filter(|&(_, left)| left > 0.0);
        let due = shot.filter(|&(seconds, _)| seconds < DROPPING.0);
        self.down = still_down.or(due.map(|(_, aside)| (Block::against(aside, BODY_REACH), DROPPING.1)));
        let walk = shot.map(|(_, aside)| Walk::new(0.0, STEP_GAIN * aside, 0.0));
        let block = self.down.map(|(block, _)| block);
        (block.is_some() || walk.is_some()).then_some(Intent {
            block,
            walk,
            look: Some(Look::Ball),
            ..Intent::default()
        })
    }
}

/// Stands on the line that halves the angle between the posts, as the ball sees them.
pub fn guard(steering: &mut Steering, now: &Outlook) -> Intent {
    let (goal, ball) = (-now.far_goal(), now.survey.ball.map_or(Xy::ZERO, |ball| ball.position));
    let [left, right] = [0.5, -0.5].map(|side| goal + Xy::new(0.0, side * now.pitch.goal_width));
    let foot = left + (right - left) * (ball.distance(left) / (ball.distance(left) + ball.distance(right)));
    let place = foot + (ball - foot).at_most(now.difficulty.keeper.coming_out * now.pitch.area_depth);
    let place = Xy::new(place.x.max(goal.x + OFF_THE_LINE), place.y.clamp(right.y, left.y));
    let is_threat = now.survey.opponents.iter().any(|opponent| opponent.position.distance(ball) < THREAT);
    let is_coming = now.survey.ball.is_some_and(|ball| ball.velocity.x < -SHOT.0);
    let watches =
        (is_threat && ball.x < 0.0 || is_coming) && now.own_ball.is_some() && now.pose.estimate.spread_at(0.5) < SURE;
    Intent { look: watches.then_some(Look::Ball), ..steering.go(Trip::to(place, (ball - place).angle()), now) }
}
