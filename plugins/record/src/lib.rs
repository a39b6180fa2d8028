//! Writes matches down: a [`Trace`] of all that happened, one robot's [`Log`], and how wrong beliefs were.

mod destination;
mod errors;
mod format;
mod log;
mod scene;
mod trace;

use bevy_app::{App, Plugin};

pub use errors::{BeliefErrors, Errors};
pub use log::{Fix, Log, LogWriter, Trial, Truth};
pub use trace::Trace;

/// Writes each match that has a [`Trace`] and each robot that has a [`LogWriter`], and sums [`BeliefErrors`].
pub struct RecordPlugin;

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((trace::plugin, log::plugin, errors::plugin));
    }
}
