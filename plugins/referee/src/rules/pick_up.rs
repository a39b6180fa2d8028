//! A robot that stays down, or off the carpet, is stood on the pitch again. In some leagues, staying down is a foul.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId};
use robosoccer_model::Pose2;

use crate::{Call, Player, Rule, Scene};

/// The seconds for which each robot has needed help.
#[derive(Component, Clone, Default)]
pub struct PickUp(BTreeMap<RobotId, f32>);

impl Rule for PickUp {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.stuck
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let on_carpet = |player: &Player| scene.pitch().on_carpet(player.position());
        let needs_help = |player: &Player| !player.body.now.is_upright() || !on_carpet(player);
        self.0.retain(|&robot, _| scene.player(robot).is_some_and(needs_help));
        for player in scene.players().filter(|player| needs_help(player)) {
            let seconds = self.0.entry(player.id).or_default();
            *seconds += scene.tick;
            let allowed =
                scene.figures().fouls.map(|fouls| if player.id.is_keeper() { fouls.keeper_down } else { fouls.down });
            if allowed.is_some_and(|allowed| *seconds > allowed) && !player.body.now.is_upright() {
                calls.push(Call::Penalize(player.id, PenaltyReason::StayingDown));
            } else if *seconds > scene.figures().pick_up {
                let heading = if on_carpet(player) { player.place().heading } else { (-player.position()).angle() };
                calls.push(Call::PlaceRobot(player.id, Pose2::new(player.position(), heading)));
            }
        }
    }
}
