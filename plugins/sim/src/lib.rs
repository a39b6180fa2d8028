//! Whole matches with no window: the plugin group, a match stepped by hand, match files and batches.

mod batch;
mod match_file;
mod outcome;
mod photographs;
mod runner;
mod saved;
mod simulation;
mod standings;
mod tally;

use bevy_app::{PluginGroup, PluginGroupBuilder};

pub use batch::Batch;
pub use match_file::MatchFile;
pub use outcome::Outcome;
pub use photographs::{Photograph, photographs};
pub use runner::{RunMatches, RunnerPlugin, TickBudget};
pub use saved::SavedMatch;
pub use simulation::Simulation;
pub use standings::{Standing, Standings};
pub use tally::{Mean, Tally};

/// Every stage of a match, and nothing that draws or listens.
pub struct SimulationPlugins;

impl PluginGroup for SimulationPlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(robosoccer_core::CorePlugin)
            .add(robosoccer_world::WorldPlugin)
            .add(robosoccer_sensors::SensorsPlugin)
            .add(robosoccer_vision::VisionPlugin)
            .add(robosoccer_localization::LocalizationPlugin)
            .add(robosoccer_fusion::FusionPlugin)
            .add(robosoccer_tactics::TacticsPlugin)
            .add(robosoccer_behavior::BehaviorPlugin)
            .add(robosoccer_motion::MotionPlugin)
            .add(robosoccer_referee::RefereePlugin)
            .add(robosoccer_record::RecordPlugin)
            .add(RunnerPlugin)
    }
}
