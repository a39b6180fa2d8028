//! What the stages of a match exchange, and the schedule that runs them in order.
//!
//! Nothing here holds a true pose: a crate that depends only on this one can't see the truth.

mod beliefs;
mod bots;
mod clock;
mod game;
mod intent;
mod matches;
mod motors;
mod percepts;
mod random;
mod readings;
mod report;
mod schedule;
mod settings;
mod setup;
mod start;
mod team;

use bevy_app::{App, Plugin};

pub use beliefs::{BallBelief, BallEstimate, Odometry};
pub use bots::{Bots, RegisterBot};
pub use clock::{Clock, Pace};
pub use game::{GameState, Penalty, PenaltyReason, Phase, Sentence};
pub use intent::{Block, Intent, Look, Shoot, Walk};
pub use matches::{Ball, InMatch, Match, Members, RobotId};
pub use motors::MotorRequest;
pub use percepts::{LinePercept, Percept, Percepts, Seen};
pub use random::{Random, random_stream};
pub use readings::Readings;
pub use report::{Failure, SkillReport, SkillStatus};
pub use schedule::{SetUp, Stage, Tick, run_ticks, set_up_new_matches};
pub use settings::{BodyTier, CameraKind, MatchSettings, Noise, RuleSwitches, TeamSettings};
pub use setup::MatchSetup;
pub use start::{BallStart, RobotStart, Start};
pub use team::{Team, Teams};

/// The [`SetUp`] and [`Tick`] schedules, their [`Stage`]s, and the registry of [`Bots`].
pub struct CorePlugin;

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Bots>().add_plugins(schedule::plugin);
    }
}
