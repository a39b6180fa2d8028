//! What the referee saw and did.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{Clock, Match, PenaltyReason, RestartKind, RobotId, SetUp, Stage, Team, Tick};
use serde::{Deserialize, Serialize};

use crate::Step;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<MatchEvent>()
        .add_systems(SetUp, set_up.in_set(Stage::Referee))
        .add_systems(Tick, (clear.in_set(Step::Clear), announce.in_set(Step::Announce)));
}

/// Something that happened in a match. Positions are in the pitch's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A robot started touching the ball.
    Touch(RobotId),
    /// It did so while kicking.
    Kick(RobotId),
    /// A goal.
    Goal {
        /// The team that gets it.
        team: Team,
        /// Where the ball was.
        ball: [f32; 3],
    },
    /// Play started.
    KickOff {
        /// The team whose kick-off it is.
        team: Team,
    },
    /// The whole ball left the pitch.
    BallOut,
    /// A team has a kick-in, a corner, a goal kick or a free kick.
    Restart {
        /// Which team.
        team: Team,
        /// Which of those.
        reason: RestartKind,
    },
    /// A robot was sent off for a while.
    Penalty {
        /// Which robot.
        #[serde(flatten)]
        robot: RobotId,
        /// Why.
        reason: PenaltyReason,
    },
    /// A robot will be sent off unless it stops.
    Warning {
        /// Which robot.
        #[serde(flatten)]
        robot: RobotId,
        /// What it is to stop.
        reason: PenaltyReason,
    },
    /// The referee moved the ball.
    BallPlaced {
        /// Where it is now.
        position: [f32; 3],
    },
    /// The referee moved a robot.
    RobotPlaced(RobotId),
    /// The ball went in straight from a kick-off, which does not count.
    NoGoal {
        /// The team that would have got it.
        team: Team,
    },
    /// The ball is going nowhere, so this robot goes to the halfway line.
    StuckRobot(RobotId),
    /// It is still going nowhere, so play stops.
    StuckGame,
    /// It is going nowhere, and is dropped in the open; or a restart was not taken in time, and it is anyone's.
    DropBall,
    /// A shoot-out attempt ended with no goal.
    Miss {
        /// The team whose attempt it was.
        team: Team,
    },
    /// The first half is over.
    HalfTime,
    /// The match is level, and the next goal wins.
    GoldenGoal,
    /// The match is over.
    FullTime,
}

/// The events of the latest tick, on the match's entity. Systems in the tick read these.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub struct TickEvents(pub Vec<Event>);

/// An [`Event`] as a message, for systems outside the tick.
#[derive(Message, Clone, Copy, Debug, PartialEq, Reflect)]
pub struct MatchEvent {
    /// The match that it happened in.
    pub in_match: Entity,
    /// Simulated seconds since that match began.
    pub seconds: f64,
    /// What happened.
    pub event: Event,
}

fn set_up(mut commands: Commands, matches: Query<Entity, With<Match>>) {
    for entity in &matches {
        commands.entity(entity).insert(TickEvents::default());
    }
}

fn clear(mut matches: Query<&mut TickEvents>) {
    matches.iter_mut().for_each(|mut events| events.0.clear());
}

fn announce(matches: Query<(Entity, &Clock, &TickEvents)>, mut messages: MessageWriter<MatchEvent>) {
    for (in_match, clock, events) in &matches {
        messages.write_batch(events.0.iter().map(|&event| MatchEvent { in_match, seconds: clock.seconds(), event }));
    }
}
