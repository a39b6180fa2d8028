//! A robot may not walk into another for long, unless it keeps goal or is its team's nearest to the ball.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId};
use robosoccer_model::Xy;
use robosoccer_model::frame::Pitch;

use crate::{Call, Player, Rule, Scene};

/// Seconds that two robots must be apart to end a push, since walking robots meet in bumps.
const PARTING: f32 = 0.5;
/// Seconds over which the stride is averaged: about a step.
const SMOOTHING: f32 = 0.3;
/// A robot that strides toward another at less than this, in m/s, is not pushing it.
const STILL: f32 = 0.04;

/// By the robot that may be pushing, and then the one that it is against.
#[derive(Component, Clone, Default)]
pub struct Pushing(BTreeMap<(RobotId, RobotId), Push>);

#[derive(Clone, Default)]
struct Push {
    stride: f32,
    seconds: f32,
    apart_for: f32,
}

impl Rule for Pushing {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.pushing && setup.league.rules.pushing.is_finite()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        for (player, other) in scene.collisions() {
            self.0.entry((player.id, other.id)).or_default().apart_for = 0.0;
        }
        self.0.retain(|&(robot, other), push| {
            let Some((player, other)) = scene.player(robot).zip(scene.player(other)) else { return false };
            let toward = stride(scene, player).dot((other.position() - player.position()).direction());
            push.stride += (toward - push.stride) * scene.tick / SMOOTHING;
            let pushing = push.stride > STILL && player.body.now.is_upright() && !may_push(scene, player);
            push.seconds = (push.seconds + if pushing { scene.tick } else { -scene.tick }).max(0.0);
            if push.apart_for == 0.0 && push.seconds > scene.figures().pushing {
                calls.push(Call::Penalize(robot, PenaltyReason::Pushing));
            }
            push.apart_for += scene.tick;
            push.apart_for < PARTING
        });
    }
}

/// The velocity that a robot's legs are working for. Its trunk's won't do: that is the same for pusher and pushed.
fn stride(scene: &Scene, player: &Player) -> Xy<Pitch> {
    let [before, now] = [player.body.before, player.body.now].map(|pose| scene.setup.robot.paws(&pose.angles));
    // The leg of each pair that reaches lower is the one that drives, even where a shove has tipped it off the carpet.
    let [front, rear] = [(0, 1), (2, 3)].map(|(left, right)| if now[left].z < now[right].z { left } else { right });
    let sweep = before[front].xy() - now[front].xy() + before[rear].xy() - now[rear].xy();
    player.place().turn(Xy::new(sweep.x, sweep.y)) / (2.0 * scene.tick)
}

fn may_push(scene: &Scene, player: &Player) -> bool {
    let distance = scene.distance_to_ball(player);
    let mut team = scene.players().filter(|mate| mate.id.team == player.id.team);
    scene.is_keeping_goal(player)
        || distance < scene.figures().ball_contest_radius && team.all(|mate| scene.distance_to_ball(mate) >= distance)
}
