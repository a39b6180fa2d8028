//! Writes matches down: a [`Trace`] for programs, a [`Replay`] for people, one robot's [`Log`], [`Statistics`], and
//! how wrong beliefs were.

mod destination;
mod errors;
mod format;
mod log;
mod replay;
mod scene;
mod statistics;
mod trace;

use bevy_app::{App, Plugin};

pub use destination::{Draft, open as open_to_replace, save};
pub use errors::{BeliefErrors, Errors};
pub use log::{Fix, Log, LogWriter, Trial, Truth};
pub use replay::{Playback, RecentPlay, Recorder, Replay};
pub use statistics::Statistics;
pub use trace::Trace;

/// Serves each [`Trace`], [`Recorder`], [`Playback`], [`LogWriter`] and [`Statistics`], and sums [`BeliefErrors`].
pub struct RecordPlugin;

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((trace::plugin, log::plugin, errors::plugin, replay::plugin, statistics::plugin));
    }
}
