//! A robot may not play a team-mate's ball if it was then ahead of it, in the far half, and past all opponents but one.

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, Restart, RestartKind, RobotId};

use crate::{Call, Rule, Scene};

/// The robots that were offside at the latest touch.
#[derive(Component, Clone, Default)]
pub struct Offside(Vec<RobotId>);

impl Rule for Offside {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.offside
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        // Nobody is offside from a restart.
        if scene.game.restart.is_some() {
            return self.0.clear();
        }
        let Some(toucher) = scene.contacts.ball.first().map(|touch| touch.robot) else { return };
        if self.0.contains(&toucher) {
            let restart =
                Restart { kind: RestartKind::Offside, team: toucher.team.opponent(), spot: scene.ball_position() };
            return calls.push(Call::Restart(restart));
        }
        let forward = scene.game.far_goal(toucher.team).sign();
        let depths = |team| {
            let players = scene.players().filter(move |player| player.id.team == team);
            players.map(|player| (player.id, forward * player.position().x))
        };
        let mut defence: Vec<_> = depths(toucher.team.opponent()).map(|(_, depth)| depth).collect();
        defence.sort_by(|one, other| other.total_cmp(one));
        let line = defence.get(1).unwrap_or(&0.0).max(forward * scene.ball_position().x).max(0.0);
        self.0 = depths(toucher.team).filter(|&(id, depth)| id != toucher && depth > line).map(|(id, _)| id).collect();
    }
}
