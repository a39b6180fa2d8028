//! A ball that goes nowhere is freed: first the nearest robot is moved, and then there is a new kick-off.
//! Rules for people drop it in the open, and sooner.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::floor::way_back_in;
use crate::{Call, Event, Player, Rule, Scene};

/// A ball that stays within this many metres of where it was is going nowhere.
const NOWHERE: f32 = 0.3;
/// Seconds between marks.
const MARK_PERIOD: f32 = 0.5;
/// A ball is dropped this many metres across the pitch, which favours neither team.
const DROP: f32 = 0.7;

#[derive(Component, Clone, Default)]
pub struct Stuck {
    /// Places where the ball has been and never strayed from since, and how many seconds ago; oldest first.
    /// With only one, a ball that jiggled over the edge of its circle would start the count again.
    marks: Vec<(Xy<Pitch>, f32)>,
    /// Seconds until another robot may be moved.
    respite: f32,
    /// Seconds for which both teams have been at the ball.
    contested: f32,
}

impl Rule for Stuck {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.stuck
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        if scene.game.restart.is_some() {
            return *self = Self::default();
        }
        let (seconds, figures) = (self.stuck_for(scene.ball_position(), scene.tick), scene.figures());
        self.respite -= scene.tick;
        self.contested = if scene.is_contested() { self.contested + scene.tick } else { 0.0 };
        let limits = [(figures.scrum, seconds.min(self.contested)), (figures.loose_ball, seconds)];
        if scene.game.shootout.is_none()
            && limits.iter().any(|&(limit, waited)| limit.is_some_and(|limit| waited >= limit))
        {
            let ball = scene.ball_position();
            *self = Self::default();
            calls
                .extend([Call::Announce(Event::DropBall), Call::PlaceBall(ball - Xy::new(0.0, DROP.copysign(ball.y)))]);
        } else if seconds > figures.stuck_game {
            calls.extend([Call::Announce(Event::StuckGame), Call::KickOff(scene.game.kick_off.opponent())]);
        } else if seconds > figures.stuck_robot
            && self.respite <= 0.0
            && scene.game.shootout.is_none()
            && let Some(player) = nearest(scene)
        {
            // Longer by a mark, so that no robot is moved just before the kick-off moves them all.
            self.respite = figures.stuck_robot + MARK_PERIOD;
            let place = way_back_in(&scene.setup, scene.ball_position());
            calls.extend([Call::Announce(Event::StuckRobot(player.id)), Call::PlaceRobot(player.id, place)]);
        }
    }
}

impl Stuck {
    fn stuck_for(&mut self, ball: Xy<Pitch>, tick: f32) -> f32 {
        self.marks.retain_mut(|(place, age)| {
            *age += tick;
            place.distance(ball) <= NOWHERE
        });
        if self.marks.last().is_none_or(|&(_, age)| age >= MARK_PERIOD) {
            self.marks.push((ball, 0.0));
        }
        self.marks.first().map_or(0.0, |&(_, age)| age)
    }
}

/// A keeper is taken from its goal only if it is at the ball.
fn nearest(scene: &Scene) -> Option<&Player> {
    let movable = scene.players().filter(|&player| !scene.is_keeping_goal(player) || scene.is_at_ball(player));
    movable.min_by(|one, other| scene.distance_to_ball(one).total_cmp(&scene.distance_to_ball(other)))
}
