//! What the stages of a match exchange, and the schedule that runs them in order.
//!
//! Nothing here holds a true pose: a crate that depends only on this one can't see the truth.

mod beliefs;
mod clock;
mod conditions;
mod drill;
pub mod formation;
mod game;
mod image;
mod intent;
mod localizer;
mod map;
mod matches;
mod motors;
mod path;
mod percepts;
mod radio;
mod random;
mod readings;
mod registry;
mod report;
mod schedule;
mod settings;
mod setup;
mod sketch;
mod start;
mod team;

use bevy_app::{App, Plugin};

pub use beliefs::{
    BallBelief, BallEstimate, Believed, Case, Mate, Odometry, PoseBelief, PoseEstimate, SeenByMates, WorldModel,
};
pub use clock::{Clock, Pace};
pub use conditions::{Conditions, Noise, RadioSettings};
pub use drill::{Drill, DrillGoal};
pub use game::{GameState, Penalty, PenaltyReason, Phase, Restart, RestartKind, Sentence};
pub use image::{CameraImage, YCbCr};
pub use intent::{Block, Intent, Look, Shoot, Timing, Walk};
pub use localizer::{Evidence, Guess, Localizer, Movement, Sighting};
pub use map::Map;
pub use matches::{Ball, InMatch, Match, Members, RobotId, rematch};
pub use motors::{Gist, MotorRequest};
pub use path::Path;
pub use percepts::{Accuracy, LinePercept, Percept, Percepts, Seen};
pub use radio::{Packet, Radio, Shout};
pub use random::{Random, random_stream};
pub use readings::Readings;
pub use registry::{NewLocalizer, Register, Registry};
pub use report::{Failure, SkillReport, SkillStatus};
pub use schedule::{SetUp, Stage, Tick, run_ticks, run_ticks_while, set_up_new_matches};
pub use settings::{BodyTier, CameraKind, MatchSettings, RuleSwitches, TeamSettings};
pub use setup::MatchSetup;
pub use sketch::Sketch;
pub use start::{BallStart, RobotStart, Start};
pub use team::{Team, Teams};

/// The [`SetUp`] and [`Tick`] schedules, their [`Stage`]s, and the [`Registry`].
pub struct CorePlugin;

impl Plugin for CorePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Registry>().add_plugins(schedule::plugin);
    }
}
