//! A goal is the whole ball over the goal line, between the posts and under the bar.

use bevy_ecs::prelude::*;
use robosoccer_core::Team;
use robosoccer_model::Xyz;

use crate::{Call, Rule, Scene};

#[derive(Component, Clone, Default)]
pub struct Goal;

impl Rule for Goal {
    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let (pitch, before, now) = (scene.pitch(), scene.ball.before.position, scene.ball.now.position);
        let line = pitch.length / 2.0 + scene.setup.league.ball.radius;
        for team in Team::BOTH {
            let [from, to] = [before.x, now.x].map(|x| x * scene.game.far_goal(team).sign());
            if from <= line && line < to {
                let ball = Xyz::from_vector(before.vector().lerp(&now.vector(), (line - from) / (to - from)));
                if ball.y.abs() < pitch.goal_width / 2.0 && ball.z < pitch.goal_height {
                    calls.push(Call::Goal { team, ball });
                }
            }
        }
    }
}
