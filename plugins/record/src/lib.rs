//! Writes matches down as traces: JSON Lines, with a header and then a frame every 32 ms of match time or less.

mod destination;
mod format;
mod scene;
mod trace;

use bevy_app::{App, Plugin};

pub use trace::Trace;

/// Writes each match that has a [`Trace`].
pub struct RecordPlugin;

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(trace::plugin);
    }
}
