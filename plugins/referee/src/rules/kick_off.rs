//! Opponents stay out of the circle until the kick-off is taken, and no goal comes straight from it.

use bevy_ecs::prelude::*;
use robosoccer_core::Match;
use robosoccer_model::Pose2;

use crate::{Call, Event, Rule, Scene};
use robosoccer_core::formation::keep_out_radius;

/// Metres by which an opponent that comes too near is put back.
const SETBACK: f32 = 0.4;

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

fn keep_out(scene: &Scene, calls: &mut Vec<Call>) {
    let radius = keep_out_radius(&scene.setup);
    for player in scene.players() {
        if player.id.team != scene.game.kick_off && player.position().length() < radius {
            let spot = player.position().direction() * (radius + SETBACK);
            calls.push(Call::PlaceRobot(player.id, Pose2::new(spot, player.place().heading)));
        }
    }
}
