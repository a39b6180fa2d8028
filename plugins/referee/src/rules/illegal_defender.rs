//! Only the keeper may be in its team's penalty area, and a robot that was pushed in.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId};
use robosoccer_model::Xy;

use crate::{Call, Rule, Scene};

/// Seconds for which a push excuses a robot that is still outside. Inside, it is excused until it leaves.
const EXCUSE: f32 = 0.5;

/// The seconds that are left of each robot's excuse.
#[derive(Component, Clone, Default)]
pub struct IllegalDefender(BTreeMap<RobotId, f32>);

impl Rule for IllegalDefender {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.illegal_defender && setup.league.rules.fouls.is_none()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        self.0.retain(|_, left| {
            *left -= scene.tick;
            *left > 0.0
        });
        for (player, other) in scene.collisions() {
            let goal = Xy::new(scene.game.own_goal(player.id.team).sign() * scene.pitch().length / 2.0, 0.0);
            if other.position().distance(goal) > player.position().distance(goal) {
                self.0.insert(player.id, EXCUSE);
            }
        }
        for player in scene.players().filter(|player| !player.id.is_keeper() && scene.in_own_area(player)) {
            match self.0.get_mut(&player.id) {
                Some(left) => *left = EXCUSE,
                None => calls.push(Call::Penalize(player.id, PenaltyReason::IllegalDefender)),
            }
        }
    }
}
