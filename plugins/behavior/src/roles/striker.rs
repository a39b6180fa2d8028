//! The behaviours of the robot that goes for the ball.

use robosoccer_core::{Intent, Look, Shoot, SkillStatus, Walk};
use robosoccer_model::frame::Field;
use robosoccer_model::{Anatomy, Xy, wrap_angle};
use robosoccer_tactics::Moving;

use super::Behaviour;
use super::targeting::{Target, choose};
use crate::basics::Outlook;
use crate::basics::reaction::Reaction;
use crate::basics::steering::{Steering, Trip, standing};

/// It picks a target this often, in seconds, until it is this near the ball, in metres.
const TARGETING: (f32, f32) = (0.4, 0.4);
/// Nearer than this, in metres, the shot does the walking, until the ball is this far off.
const SHOOTING_RANGE: (f32, f32) = (0.7, 0.95);
/// It heads for this far short of the ball, in metres, and up to this many radians round it.
const RUN_UP: (f32, f32) = (0.3, 1.5);
/// With an opponent this near the ball, in metres, there is no time to line up a kick, until it is this far off.
const HURRIED: (f32, f32) = (0.8, 1.3);
/// It dribbles only within this many radians of the way to the goal.
const FORWARD: f32 = 1.0;
/// A dribble is to gain this many metres in this many seconds.
const HEADWAY: (f32, f32) = (0.5, 4.0);
/// It walks the ball in from this near the goal, in metres.
const TAP_IN: f32 = 0.8;

#[derive(Clone, Debug, Default)]
pub struct Striker {
    target: Option<Target>,
    until_targeting: f32,
    setting_off: Reaction,
    /// How far from the goal the ball was when a dribble last gained ground, and the seconds since.
    headway: Option<(f32, f32)>,
}

impl Striker {
    pub fn target(&self) -> Option<Xy<Field>> {
        self.target.map(|target| target.place)
    }

    pub fn play(
        &mut self,
        last: Behaviour,
        ball: Moving,
        steering: &mut Steering,
        now: &Outlook,
    ) -> (Behaviour, Intent) {
        let (here, to_field) = (now.survey.here(), now.survey.ground_to_field);
        let range = if last == Behaviour::GoToBall { SHOOTING_RANGE.0 } else { SHOOTING_RANGE.1 };
        let near = now.own_ball.filter(|own| own.position.length() < range);
        let ball = near
            .map_or(ball, |own| Moving { position: to_field * own.position, velocity: to_field.turn(own.velocity) });
        let meeting = now.meeting(&ball);
        let target = self.aim(meeting, now);
        if !self.setting_off.after(now.difficulty.reaction, true, now.seconds) {
            return (Behaviour::GoToBall, standing());
        }
        let (approach, direction) = ((meeting - here).angle(), (target.place - meeting).angle());
        if near.is_none() || meeting.distance(here) > range {
            let place =
                meeting - Xy::polar(RUN_UP.0, approach + wrap_angle(direction - approach).clamp(-RUN_UP.1, RUN_UP.1));
            let trip = Trip { is_to_ball: true, ..Trip::to(place, approach) };
            let look = now.own_ball.filter(|own| own.position.length() < 2.0 * range).map(|_| Look::Ball);
            return (Behaviour::GoToBall, Intent { look, ..steering.go(trip, now) });
        }
        if let Some(way) = dribbling_way(last, ball.position, now).filter(|_| self.is_gaining(ball.position, now)) {
            let speed = now.setup.gaits[now.id.team].top_speed.forward * now.difficulty.pace;
            let walk = Walk { velocity: Xy::polar(speed, way - to_field.heading), turn: 0.0 };
            return (Behaviour::Dribble, Intent { grab: true, walk: Some(walk), ..Intent::default() });
        }
        let shoot = Shoot { direction: wrap_angle(direction - to_field.heading), power: target.power };
        (Behaviour::Shoot, Intent { shoot: Some(shoot), ..Intent::default() })
    }

    /// A dribble that an opponent holds up gives way to a kick, and then gets another try.
    fn is_gaining(&mut self, ball: Xy<Field>, now: &Outlook) -> bool {
        let to_go = ball.distance(now.far_goal());
        let held_up = self.headway.filter(|&(best, waited)| to_go > best - HEADWAY.0 && waited < 2.0 * HEADWAY.1);
        let (_, waited) =
            *self.headway.insert(held_up.map_or((to_go, 0.0), |(best, waited)| (best, waited + now.seconds)));
        waited < HEADWAY.1
    }

    fn aim(&mut self, ball: Xy<Field>, now: &Outlook) -> Target {
        self.until_targeting -= now.seconds;
        let is_due = self.until_targeting <= 0.0 && ball.distance(now.survey.here()) > TARGETING.1;
        let kept = self.target.filter(|_| !is_due && now.report.shoot != SkillStatus::Succeeded);
        *self.target.insert(kept.unwrap_or_else(|| {
            self.until_targeting = TARGETING.0;
            choose(ball, self.target, now)
        }))
    }
}

/// The way to walk the ball, if a biped had better do that than kick.
fn dribbling_way(last: Behaviour, ball: Xy<Field>, now: &Outlook) -> Option<f32> {
    let mouth = 0.35 * now.pitch.goal_width;
    let to_goal = now.far_goal() + Xy::new(now.pitch.goal_depth / 2.0, ball.y.clamp(-mouth, mouth)) - ball;
    let hurried = if last == Behaviour::Dribble { HURRIED.1 } else { HURRIED.0 };
    let is_hurried = now.survey.opponents.iter().any(|opponent| opponent.position.distance(ball) < hurried);
    let is_free = now.setup.robot.anatomy == Anatomy::Biped && !now.survey.keeps_goal() && now.game.restart.is_none();
    let is_tap_in = to_goal.length() < TAP_IN + now.pitch.goal_depth / 2.0;
    let leeway = if is_tap_in { 0.0 } else { FORWARD * (to_goal.length() / now.pitch.length * 4.0).min(1.0) };
    let off = wrap_angle((ball - now.survey.here()).angle() - to_goal.angle());
    (is_free && (is_hurried || is_tap_in)).then(|| to_goal.angle() + off.clamp(-leeway, leeway) / 2.0)
}
