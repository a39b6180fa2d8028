//! A robot may not keep the ball under its chin for long, or carry it far.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId};
use robosoccer_model::frame::Pitch;
use robosoccer_model::{HEAD, Xy};

use crate::{Call, Player, Rule, Scene};

/// A ball that is within this many metres of the head can't get away.
const SLACK: f32 = 0.01;
/// Seconds for which the ball must be free to end a hold.
const RELEASE: f32 = 0.3;

#[derive(Component, Clone, Default)]
pub struct Holding(BTreeMap<RobotId, Hold>);

#[derive(Clone)]
struct Hold {
    from: Xy<Pitch>,
    seconds: f32,
    free_for: f32,
}

impl Rule for Holding {
    fn applies(setup: &Match) -> bool {
        let figures = &setup.league.rules;
        setup.settings.rules.holding && figures.holding.min(figures.carry_distance).is_finite()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let touching = scene.contacts.ball.iter().filter_map(|touch| scene.player(touch.robot));
        for player in touching.filter(|player| is_under_chin(scene, player)) {
            self.0.entry(player.id).or_insert(Hold { from: player.position(), seconds: 0.0, free_for: 0.0 });
        }
        self.0.retain(|&robot, hold| {
            let Some(player) = scene.player(robot) else { return false };
            hold.seconds += scene.tick;
            if !is_under_chin(scene, player) {
                hold.free_for += scene.tick;
                return hold.free_for < RELEASE;
            }
            hold.free_for = 0.0;
            let figures = scene.figures();
            let limit = if scene.is_keeping_goal(player) { figures.keeper_holding } else { figures.holding };
            if hold.seconds > limit || hold.from.distance(player.position()) > figures.carry_distance {
                calls.push(Call::Penalize(robot, PenaltyReason::BallHolding));
            }
            true
        });
    }
}

/// Whether the head is down on a ball that lies in front of the chest.
fn is_under_chin(scene: &Scene, player: &Player) -> bool {
    let (pose, robot, radius) = (&player.body.now, &scene.setup.robot, scene.setup.league.ball.radius);
    let ball = pose.trunk_to_pitch.inverse() * scene.ball.now.position;
    pose.is_upright() && ball.x > 0.0 && robot.distance_to_head(pose.angles[HEAD], ball) < radius + SLACK
}
