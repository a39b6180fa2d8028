//! A ball that has wholly left the pitch is put back, at some cost to the team that touched it last.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;
use robosoccer_model::{GoalColor, Hand, Xy};

use crate::{Call, Event, Rule, Scene};

#[derive(Component, Clone, Default)]
pub struct BallOut;

impl Rule for BallOut {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.ball_out
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let (ball, radius, figures) = (scene.ball_position(), scene.setup.league.ball.radius, scene.figures());
        let (end, side) = (scene.pitch().length / 2.0, scene.pitch().width / 2.0);
        let own_goal = scene.last_touch.team().map(|team| scene.game.own_goal(team));
        let furthest = end - figures.throw_in_setback;
        let x = if ball.x.abs() > end + radius {
            let defended = own_goal.filter(|&goal| goal == GoalColor::at(ball.x));
            defended.map_or(0.0, |goal| goal.sign() * furthest)
        } else if ball.y.abs() > side + radius {
            (ball.x + own_goal.map_or(0.0, GoalColor::sign) * figures.throw_in_setback).clamp(-furthest, furthest)
        } else {
            return;
        };
        let y = Hand::at(ball.y).sign() * (side - figures.throw_in_inset);
        calls.extend([Call::Announce(Event::BallOut), Call::PlaceBall(Xy::new(x, y))]);
    }
}
