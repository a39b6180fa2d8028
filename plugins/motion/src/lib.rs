//! From the five commands to joint targets: skills, the gait, key frames and inverse kinematics.

mod approach;
mod chin;
mod follower;
mod gait;
mod gaze;
mod inverse_kinematics;
pub mod network;
mod player;
mod routine;
mod screening;
mod situation;
mod skills;
mod tracking;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{
    BallBelief, Clock, GameState, InMatch, Intent, Match, MotorRequest, Odometry, Penalty, Percepts, Phase, Readings,
    RobotId, SetUp, SkillReport, Stage, Tick,
};

pub use gait::Gait;
pub use inverse_kinematics::{look_at, place_foot, reach};
pub use player::Player;
pub use tracking::{LegTracker, LegTrackers};

use crate::situation::Situation;
use crate::skills::Skills;

/// Turns each robot's [`Intent`] into a [`MotorRequest`] and a [`SkillReport`].
pub struct MotionPlugin;

impl Plugin for MotionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SetUp, fit.in_set(Stage::Move)).add_systems(Tick, run_skills.in_set(Stage::Move));
        app.add_plugins(tracking::plugin);
    }
}

fn fit(mut commands: Commands, robots: Query<(Entity, &RobotId, &InMatch)>, matches: Query<&Match>) -> Result {
    for (robot, id, in_match) in &robots {
        let setup = matches.get(in_match.0)?;
        commands.entity(robot).insert(Skills::new(&setup.robot, &setup.gaits[id.team], setup.robot.rest()));
    }
    Ok(())
}

fn run_skills(
    mut robots: Query<(
        (&mut Skills, &mut MotorRequest, &mut SkillReport),
        (&Intent, &Readings, &Percepts, &BallBelief, &Odometry, &Penalty),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState)>,
) -> Result {
    for (
        (mut skills, mut request, mut report),
        (intent, readings, percepts, ball, odometry, penalty),
        (id, in_match),
    ) in &mut robots
    {
        let (setup, clock, game) = matches.get(in_match.0)?;
        let situation = Situation {
            robot: &setup.robot,
            gait: &setup.gaits[id.team],
            motions: &setup.motions,
            ball_radius: setup.league.ball.radius,
            holding_limit: setup.league.rules.holding,
            readings,
            step: odometry.step,
            ball: ball.0,
            is_frame: percepts.is_new,
            in_play: (game.phase == Phase::Playing || game.is_walking_in(&setup.settings)) && penalty.0.is_none(),
            seconds: clock.tick(),
        };
        (*request, *report) = skills.run(intent, &situation);
    }
    Ok(())
}
