//! The clock, the game states and the rules.
//!
//! Each tick the referee notes touches and takes in the [`Scene`]. Each [`Rule`] then makes its [`Call`]s, and the
//! referee carries them out and runs the clock. What came of it is in [`TickEvents`], and goes out as [`MatchEvent`]s.

mod call;
mod events;
mod floor;
mod official;
mod phases;
mod placing;
mod rule;
mod rules;
mod scene;
mod shootout;
mod touch;
mod walk_in;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{Stage, Tick};

pub use call::{Call, Requests};
pub use events::{Event, MatchEvent, TickEvents};
pub use rule::{AddRule, Rule};
pub use scene::{Player, Scene};
pub use touch::LastTouch;

/// Referees every match.
pub struct RefereePlugin;

impl Plugin for RefereePlugin {
    fn build(&self, app: &mut App) {
        use Step::*;
        app.configure_sets(Tick, (Clear, Touches, Watch, Judge, Act, Announce).chain().in_set(Stage::Referee));
        app.add_plugins((events::plugin, touch::plugin, scene::plugin, rules::plugin, official::plugin));
    }
}

/// The referee's part of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Clear,
    Touches,
    Watch,
    Judge,
    Act,
    Announce,
}
