//! What a rule can ask of the referee.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::{PenaltyReason, Restart, RobotId, Team};
use robosoccer_model::frame::{Ground, Pitch};
use robosoccer_model::{Pose2, Xy, Xyz};

use crate::Event;

/// A rule's decision. Calls are carried out in order, and one that stops play voids the rest.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub enum Call {
    /// Gives a goal, and stops play.
    Goal {
        /// The team that gets it.
        team: Team,
        /// Where the ball was.
        ball: Xyz<Pitch>,
    },
    /// Stops play for this team's kick-off. In a shoot-out, it ends the attempt.
    KickOff(Team),
    /// Lets the other team into the centre circle.
    OpenCircle,
    /// Puts the ball down for one team to play. In a shoot-out, it ends the attempt.
    Restart(Restart),
    /// Lets the other team come to that ball.
    PlayOn,
    /// Puts the ball on the free spot nearest to this one. In a shoot-out, it ends the attempt.
    PlaceBall(Xy<Pitch>),
    /// Stands a robot that is in play on the free spot nearest to this one.
    PlaceRobot(RobotId, Pose2<Ground, Pitch>),
    /// Sends a robot off for the league's penalty time.
    Penalize(RobotId, PenaltyReason),
    /// Adds an event, and changes nothing.
    Announce(Event),
}

/// Calls from outside the rules, on the match's entity. The referee carries them out on the next tick. Outside play,
/// it takes only those that place something.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Requests(pub Vec<Call>);

/// The calls of this tick that have yet to be carried out.
#[derive(Component, Clone, Default)]
pub(crate) struct Calls(pub Vec<Call>);
