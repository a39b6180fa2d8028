//! A chaser in goal.

use robosoccer_core::{Intent, Look, Shoot, Walk};
use robosoccer_model::frame::Ground;
use robosoccer_model::{Xy, wrap_angle};

use super::Outlook;
use super::goal::KEEPER_DEPTH;
use super::saving::{SHOT_SPEED, Saving};

/// It turns to check on its goal after this many seconds, if the ball is this many metres off.
const DOUBT: f32 = 25.0;
const SAFE_RANGE: f32 = 2.0;
/// Further than this from its place, it walks there forwards; nearer than this, it stands.
const FAR: f32 = 0.45;
const THERE: f32 = 0.07;

#[derive(Clone, Debug, Default)]
pub struct Keeper {
    saving: Saving,
}

impl Keeper {
    pub fn decide(&mut self, outlook: &Outlook) -> Intent {
        if let Some(block) = self.saving.block(outlook.ball, outlook.seconds) {
            return Intent { block: Some(block), ..Intent::default() };
        }
        let is_safe = outlook.ball.is_none_or(|ball| ball.position.length() > SAFE_RANGE);
        let Some(goal) = outlook.own_goal.centre(outlook.pitch).filter(|_| outlook.own_goal.age() < DOUBT || !is_safe)
        else {
            return Intent { walk: Some(Walk::new(0.0, 0.0, 1.5)), look: Some(Look::Around), ..Intent::default() };
        };
        let by_posts = outlook.own_goal.posts().map(|[left, right]| -(right - left).left());
        let out =
            outlook.far_goal.centre(outlook.pitch).map(|far| far - goal).or(by_posts).unwrap_or(-goal).direction();
        if let Some(ball) = outlook.ball.filter(|ball| ball.position.distance(goal) < outlook.keepers_reach())
            && ball.velocity.length() < SHOT_SPEED
        {
            let direction = ((ball.position - goal).direction() + out * 0.7).angle();
            return Intent { shoot: Some(Shoot { direction, power: 1.0 }), ..Intent::default() };
        }
        let aside = outlook.ball.map_or(0.0, |ball| (ball.position - goal).direction().dot(out.left()));
        let place = goal + out * KEEPER_DEPTH + out.left() * (aside * outlook.pitch.goal_width / 3.0);
        take_place(place, out.angle(), outlook)
    }
}

fn take_place(place: Xy<Ground>, facing: f32, outlook: &Outlook) -> Intent {
    if place.length() > FAR {
        let walk = Walk { velocity: place, turn: 2.5 * place.angle() };
        return Intent { walk: Some(walk), look: Some(Look::Around), ..Intent::default() };
    }
    let facing =
        outlook.ball.map_or(facing, |ball| facing + wrap_angle(ball.position.angle() - facing).clamp(-0.5, 0.5));
    let is_there = place.length() < THERE && wrap_angle(facing).abs() < 0.25;
    let walk = if is_there { Walk::default() } else { Walk { velocity: place * 2.0, turn: 2.0 * wrap_angle(facing) } };
    Intent { walk: Some(walk), look: Some(Look::Ball), ..Intent::default() }
}
