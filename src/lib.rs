//! Robot soccer as a Bevy plugin. Legged robots walk under real physics, see through noisy cameras, and play to
//! the rules of RoboCup's four-legged league or its 3D simulation league of humanoids.
//!
//! | To | Start from |
//! |---|---|
//! | Show a match in your app | [`RoboSoccerPlugins`], and spawn a [`Match`](core::Match) to choose its settings |
//! | Let your own things onto the pitch | [`Guest`](world::Guest) |
//! | Rewind a match, or start it again | [`SavedMatch`](sim::SavedMatch) and [`rematch`](core::rematch) |
//! | Write a bot | [`Register`](core::Register), and the [`Intent`](core::Intent) that a bot writes |
//! | Write a localizer | [`Localizer`](core::Localizer), and [`Navigator`](localization::Navigator) to run one with no `App` |
//! | Play matches with no window | [`Simulation`](sim::Simulation), [`Batch`](sim::Batch) or [`command_line`] |
//! | Swap a stage | [`Stage`](core::Stage), which says what each one reads and writes |
//! | Hear of goals, kicks and penalties | [`MatchEvent`](referee::MatchEvent) |
//!
//! The [`prelude`] has all that the examples use.

mod cli;
mod plugins;
#[cfg(feature = "view")]
mod window;

pub use cli::command_line;
#[cfg(feature = "view")]
pub use plugins::FrameBudgetPlugin;
pub use plugins::{DefaultMatchPlugin, RoboSoccerPlugins};
pub use robosoccer_behavior as behavior;
pub use robosoccer_core as core;
#[cfg(feature = "ui")]
pub use robosoccer_editor as editor;
pub use robosoccer_fusion as fusion;
#[cfg(feature = "ui")]
pub use robosoccer_game as game;
#[cfg(feature = "input")]
pub use robosoccer_input as input;
pub use robosoccer_localization as localization;
pub use robosoccer_model as model;
pub use robosoccer_motion as motion;
pub use robosoccer_record as record;
pub use robosoccer_referee as referee;
pub use robosoccer_sensors as sensors;
pub use robosoccer_sim as sim;
#[cfg(feature = "view")]
pub use robosoccer_sound as sound;
pub use robosoccer_tactics as tactics;
#[cfg(feature = "ui")]
pub use robosoccer_ui as ui;
#[cfg(feature = "view")]
pub use robosoccer_view as view;
pub use robosoccer_vision as vision;
pub use robosoccer_world as world;

#[cfg(all(doctest, feature = "ui"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/plugin.md")]
    struct Plugin;
    #[doc = include_str!("../docs/bots.md")]
    struct Bots;
    #[doc = include_str!("../docs/beliefs.md")]
    struct Beliefs;
}

/// The one import that a program needs beside Bevy's own.
///
/// No name in it is also in the prelude of Bevy, bevy_rapier3d or leafwing. So the referee's `Event` is `Happening`
/// here, and `Pitch` stays in [`frame`](crate::model::frame).
pub mod prelude {
    pub use robosoccer_core::{
        Ball, BallBelief, Block, CameraKind, Clock, Evidence, GameState, InMatch, Intent, Localizer, Look, Map, Match,
        MatchSettings, Members, Odometry, Pace, Percepts, Phase, PoseBelief, PoseEstimate, Radio, Register, RobotId,
        Seen, Shoot, Shout, Sighting, Sketch, SkillReport, SkillStatus, Stage, Team, Tick, Walk, WorldModel, rematch,
    };
    #[cfg(feature = "ui")]
    pub use robosoccer_game::GamePlugin;
    #[cfg(feature = "input")]
    pub use robosoccer_input::{
        Captured, Person, PlayerAction, ViewerControlsPlugin, leafwing as leafwing_input_manager,
    };
    pub use robosoccer_model::{DataFiles, InputError, Pose2, Shape, Xy, frame};
    pub use robosoccer_record::{Playback, Recorder, Replay, Statistics};
    pub use robosoccer_referee::{Event as Happening, MatchEvent};
    pub use robosoccer_sim::{Batch, RunMatches, SavedMatch, Simulation, SimulationPlugins, TickBudget};
    #[cfg(feature = "ui")]
    pub use robosoccer_ui::{Panels, bevy_egui};
    #[cfg(feature = "view")]
    pub use robosoccer_view::{CameraMode, Featured, Inspected, Layer, MatchCamera, OwnModels, Part, Venue};
    pub use robosoccer_world::{BallBody, Guest, RobotBody};

    pub use crate::{DefaultMatchPlugin, RoboSoccerPlugins, command_line};
}
