//! A team may have only so many robots in its own area, and at a ball that an opponent is at too. The last to come is sent off.

use bevy_ecs::prelude::*;
use robosoccer_core::{Match, PenaltyReason, RobotId, Team};

use crate::{Call, Player, Rule, Scene};

/// Seconds for which one too many may be at the ball, which may have rolled up to it.
const GRACE: f32 = 1.5;

/// The robots that are in some place, in the order in which they came, each with the seconds since.
#[derive(Clone, Default)]
struct Arrivals(Vec<(RobotId, f32)>);

impl Arrivals {
    fn update(&mut self, scene: &Scene, is_there: impl Fn(&Player) -> bool) {
        self.0.retain_mut(|(robot, seconds)| {
            *seconds += scene.tick;
            scene.player(*robot).is_some_and(&is_there)
        });
        for player in scene.players().filter(|player| is_there(player)) {
            if self.0.iter().all(|&(robot, _)| robot != player.id) {
                self.0.push((player.id, 0.0));
            }
        }
    }

    /// Those beyond each team's allowance. A keeper always has its place.
    fn extras(&self, allowed: u8) -> impl Iterator<Item = (RobotId, f32)> {
        Team::BOTH.into_iter().flat_map(move |team| {
            let own = self.0.iter().copied().filter(move |(robot, _)| robot.team == team);
            let keepers = own.clone().filter(|(robot, _)| robot.is_keeper()).count();
            own.filter(|(robot, _)| !robot.is_keeper()).skip(usize::from(allowed).saturating_sub(keepers))
        })
    }
}

#[derive(Component, Clone, Default)]
pub struct CrowdedArea(Arrivals);

impl Rule for CrowdedArea {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.illegal_defender && setup.league.rules.fouls.is_some()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        self.0.update(scene, |player| scene.in_own_area(player));
        let extras = scene.figures().fouls.into_iter().flat_map(|fouls| self.0.extras(fouls.in_area));
        calls.extend(extras.map(|(robot, _)| Call::Penalize(robot, PenaltyReason::IllegalDefender)));
    }
}

#[derive(Component, Clone, Default)]
pub struct CrowdedBall(Arrivals);

impl Rule for CrowdedBall {
    fn applies(setup: &Match) -> bool {
        setup.settings.rules.pushing && setup.league.rules.fouls.is_some()
    }

    fn judge(&mut self, scene: &Scene, calls: &mut Vec<Call>) {
        let is_contested = scene.is_contested();
        self.0.update(scene, |player| is_contested && scene.is_at_ball(player) && player.body.now.is_upright());
        let extras = scene.figures().fouls.into_iter().flat_map(|fouls| self.0.extras(fouls.at_ball));
        let lingering = extras.filter(|&(_, seconds)| seconds > GRACE);
        calls.extend(lingering.map(|(robot, _)| Call::Penalize(robot, PenaltyReason::Crowding)));
    }
}
