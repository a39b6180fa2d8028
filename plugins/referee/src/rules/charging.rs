//! A robot may not walk into an opponent and knock it over, away from the ball. The opponent's team gets a free kick.

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, Restart, RestartKind, RobotId};
use robosoccer_model::Xy;

use crate::{Call, Player, Rule, Scene};

/// A fall is put down to a charge of up to this many seconds before.
const AFTERMATH: f32 = 1.5;
/// A robot that comes the other way at this share of the speed of a charge has itself to blame.
const HEAD_ON: f32 = 0.5;

/// Each charger, its victim, and the seconds since.
#[derive(Component, Clone, Default)]
pub struct Charging(Vec<(RobotId, RobotId, f32)>);

impl Rule for Charging {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.pushing && setup.league.rules.fouls.is_some()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let Some(fouls) = scene.figures().fouls else { return };
        for (player, other) in scene.collisions().filter(|(player, other)| player.id.team != other.id.team) {
            let is_charge =
                closing(player, other) > fouls.charging && closing(other, player) < HEAD_ON * fouls.charging;
            let is_excused = scene.is_at_ball(player) || scene.is_keeping_goal(player);
            if is_charge && !is_excused && player.body.now.is_upright() && other.body.now.is_upright() {
                self.0.retain(|&(.., victim, _)| victim != other.id);
                self.0.push((player.id, other.id, 0.0));
            }
        }
        self.0.retain_mut(|(charger, victim, seconds)| {
            *seconds += scene.tick;
            let Some(victim) = scene.player(*victim).filter(|victim| !victim.body.now.is_upright()) else {
                return *seconds < AFTERMATH;
            };
            calls.push(Call::Penalize(*charger, PenaltyReason::Charging));
            let restart = Restart { kind: RestartKind::FreeKick, team: victim.id.team, spot: scene.ball_position() };
            calls.extend(scene.figures().restarts.map(|_| Call::Restart(restart)));
            false
        });
    }
}

/// How fast one robot's trunk goes toward another.
fn closing(player: &Player, other: &Player) -> f32 {
    Xy::new(player.body.velocity.x, player.body.velocity.y).dot((other.position() - player.position()).direction())
}
