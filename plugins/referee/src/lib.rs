//! The clock, the game states and the rules.

mod events;

use bevy_app::{App, Plugin};

pub use events::{Event, MatchEvent, TickEvents};

/// Referees every match.
pub struct RefereePlugin;

impl Plugin for RefereePlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<MatchEvent>();
    }
}
