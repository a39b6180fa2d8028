//! How a robot works out where everything else is: from its own sightings, and from what its team-mates say they saw.

mod ball;
mod dempster;
mod fading;
mod link;
mod message;
mod modeller;
mod phantom;
mod placing;
mod restart;
mod robots;
mod sender;
mod trust;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{
    BallBelief, Clock, Conditions, GameState, InMatch, Match, Odometry, Penalty, Percepts, PoseBelief, Radio, Readings,
    RobotId, SeenByMates, SetUp, Stage, Tick, WorldModel,
};

pub use ball::BallTracker;
pub use dempster::{Masses, Subset};
pub use link::Link;
pub use modeller::Modeller;
pub use placing::{Region, place};

use crate::modeller::Frame;

/// Gives each robot its [`BallBelief`], and keeps the [`WorldModel`] of each that has a [`PoseBelief`].
pub struct FusionPlugin;

impl Plugin for FusionPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SetUp, fit.in_set(Stage::Fuse));
        app.add_systems(Tick, (track_ball, model_world).chain().in_set(Stage::Fuse));
    }
}

fn fit(
    mut commands: Commands,
    robots: Query<(Entity, &RobotId, &InMatch, Has<PoseBelief>)>,
    matches: Query<&Match>,
) -> Result {
    for (robot, &id, in_match, keeps_map) in &robots {
        let setup = matches.get(in_match.0)?;
        commands.entity(robot).insert(BallTracker::new(&setup.league.ball, &setup.robot.camera));
        if keeps_map {
            commands.entity(robot).insert(Modeller::new(setup, id));
        }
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

fn model_world(
    mut robots: Query<(
        (&mut Modeller, &mut WorldModel, &mut SeenByMates, &mut Radio),
        (&PoseBelief, &BallBelief, &Percepts, &Readings, &Penalty),
        (&RobotId, &InMatch),
    )>,
    matches: Query<(&Match, &Clock, &GameState, &Conditions)>,
) -> Result {
    for ((mut modeller, mut model, mut seen, mut radio), (pose, ball, percepts, readings, penalty), (id, in_match)) in
        &mut robots
    {
        if !percepts.is_new {
            continue;
        }
        let (setup, clock, game, conditions) = matches.get(in_match.0)?;
        let frame = Frame {
            setup,
            radio: conditions.radio[id.team],
            pose,
            percepts,
            ball: ball.0,
            game,
            can_play: penalty.0.is_none() && !pose.wants_closer_look && !readings.is_tipped(),
            time: message::Stamp::at(clock.seconds()),
            seconds: clock.period(setup.robot.camera.period),
        };
        let packet;
        (seen.0, packet) = modeller.update(&frame, &radio.inbox, &mut model);
        radio.outbox.extend(packet);
    }
    Ok(())
}
