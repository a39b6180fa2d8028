//! What the referee saw and did.

use bevy_ecs::prelude::*;
use robosoccer_core::{PenaltyReason, RobotId, Team};
use serde::Serialize;

/// Something that happened in a match. Positions are in the pitch's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
    /// A robot was sent off for a while.
    Penalty {
        /// Which robot.
        #[serde(flatten)]
        robot: RobotId,
        /// Why.
        reason: PenaltyReason,
    },
    /// The referee moved the ball.
    BallPlaced {
        /// Where it is now.
        position: [f32; 3],
    },
    /// The referee moved a robot.
    RobotPlaced(RobotId),
}

/// The events of the latest tick, on the match's entity. Systems in the tick read these.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct TickEvents(pub Vec<Event>);

/// An [`Event`] as a message, for systems outside the tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct MatchEvent {
    /// The match that it happened in.
    pub in_match: Entity,
    /// Simulated seconds since that match began.
    pub seconds: f64,
    /// What happened.
    pub event: Event,
}
