//! How a robot makes one ball out of many sightings.

mod kalman;
mod track;
mod tracker;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{BallBelief, Clock, InMatch, Match, Odometry, Percepts, RobotId, SetUp, Stage, Tick};

pub use tracker::BallTracker;

/// Gives each robot its [`BallBelief`].
pub struct FusionPlugin;

impl Plugin for FusionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SetUp, fit.in_set(Stage::Fuse)).add_systems(Tick, track_ball.in_set(Stage::Fuse));
    }
}

fn fit(mut commands: Commands, robots: Query<(Entity, &RobotId, &InMatch)>, matches: Query<&Match>) -> Result {
    for (robot, id, in_match) in &robots {
        let setup = matches.get(in_match.0)?;
        let noise = setup.settings.team(id.team).noise;
        commands.entity(robot).insert(BallTracker::new(&setup.league.ball, &setup.robot.camera, noise));
    }
    Ok(())
}

fn track_ball(
    mut robots: Query<(&mut BallTracker, &mut BallBelief, &Percepts, &Odometry, &InMatch)>,
    clocks: Query<&Clock>,
) -> Result {
    for (mut tracker, mut belief, percepts, odometry, in_match) in &mut robots {
        belief.0 = tracker.update(percepts, odometry, clocks.get(in_match.0)?.tick());
    }
    Ok(())
}
