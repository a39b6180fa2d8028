//! Opponents keep away until a kick-in, a corner, a goal kick or a free kick is taken, or its time is up.

use bevy_ecs::prelude::*;
use robosoccer_core::formation::closed_circle;
use robosoccer_core::{Match, Restart};
use robosoccer_model::Pose2;

use crate::{Call, Event, Rule, Scene};

/// Metres by which an opponent that comes too near is put back.
const SETBACK: f32 = 0.4;
/// A ball that is this many metres from its spot has been played, or moved.
const PLAYED: f32 = 0.05;

/// The restart that is being waited for, and the seconds so far.
#[derive(Component, Clone, Default)]
pub struct Restarts(Option<Restart>, f32);

impl Rule for Restarts {
    fn applies(setup: &Match) -> bool {
        setup.league.rules.restarts.is_some()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        *self = Self(scene.game.restart, if self.0 == scene.game.restart { self.1 + scene.tick } else { 0.0 });
        let Some((restart, figures)) = self.0.zip(scene.figures().restarts) else { return };
        if scene.ball_position().distance(restart.spot) > PLAYED {
            calls.push(Call::PlayOn);
        } else if self.1 > figures.drop_ball {
            calls.extend([Call::Announce(Event::DropBall), Call::PlayOn]);
        } else {
            keep_out(scene, calls);
        }
    }
}

/// Puts back each robot that is inside a circle which is closed to it.
pub fn keep_out(scene: &Scene, calls: &mut Vec<Call>) {
    for player in scene.players() {
        let circle = closed_circle(&scene.setup, &scene.game, player.id.team);
        if let Some((centre, radius)) = circle.filter(|&(centre, radius)| player.position().distance(centre) < radius) {
            let spot = centre + (player.position() - centre).direction() * (radius + SETBACK);
            calls.push(Call::PlaceRobot(player.id, Pose2::new(spot, player.place().heading)));
        }
    }
}
