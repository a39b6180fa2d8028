//! A ball that has wholly left the pitch is put back, at some cost to the team that touched it last.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;
use robosoccer_core::formation::throw_in;

use crate::{Call, Event, Rule, Scene};

#[derive(Component, Clone, Default)]
pub struct BallOut;

impl Rule for BallOut {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.ball_out
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let ball = scene.ball_position();
        if scene.pitch().beyond_lines(ball) > scene.setup.league.ball.radius {
            let spot = throw_in(&scene.setup, &scene.game, ball, scene.last_touch.team());
            calls.extend([Call::Announce(Event::BallOut), Call::PlaceBall(spot)]);
        }
    }
}
