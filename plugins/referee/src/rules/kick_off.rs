//! Opponents stay out of the circle until the kick-off is taken, and no goal comes straight from it.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;

use super::restart::keep_out;
use crate::{Call, Event, Rule, Scene};

#[derive(Component, Clone, Default)]
pub struct KickOff {
    waited: f32,
    /// Whether the ball has yet to be touched outside the circle.
    straight: bool,
}

impl Rule for KickOff {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.kick_off
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let touched = !scene.contacts.ball.is_empty();
        let left_circle = scene.ball_position().length() > scene.pitch().circle_radius + scene.setup.league.ball.radius;
        if scene.game.kick_off_pending {
            self.straight = true;
            self.waited += scene.tick;
            if touched || left_circle || self.waited > scene.figures().kick_off {
                calls.push(Call::OpenCircle);
            } else {
                keep_out(scene, calls);
            }
        }
        self.straight &= !(touched && left_circle);
        if self.straight
            && let Some(&Call::Goal { team, .. }) = calls.iter().find(|call| matches!(call, Call::Goal { .. }))
        {
            *calls = vec![Call::Announce(Event::NoGoal { team }), Call::KickOff(team.opponent())];
        }
    }
}
