//! A ball that has wholly left the pitch is put back, at some cost to the team that touched it last.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;
use robosoccer_core::formation::{restart_for, throw_in};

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
            let (setup, game, put_out_by) = (&scene.setup, &scene.game, scene.last_touch.team());
            let put_back = match scene.figures().restarts {
                Some(_) => Call::Restart(restart_for(setup, game, ball, put_out_by)),
                None => Call::PlaceBall(throw_in(setup, game, ball, put_out_by)),
            };
            calls.extend([Call::Announce(Event::BallOut), put_back]);
        }
    }
}
