//! The game's own window.

use bevy::prelude::*;
use robosoccer_core::Match;
use robosoccer_view::Venue;

use crate::RoboSoccerPlugins;

/// Opens a match, with a person on the home team unless they only `watch`, and runs until the window is closed.
pub(crate) fn play(setup: Match, watch: bool, extend: impl FnOnce(&mut App)) -> AppExit {
    let window = Window { title: "Robosoccer".into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
        RoboSoccerPlugins,
    ));
    extend(&mut app);
    let mut in_match = app.world_mut().spawn(setup);
    in_match.insert(Venue);
    if !watch {
        #[cfg(feature = "input")]
        in_match.with_child(robosoccer_input::Person(robosoccer_core::Team::Home));
    }
    app.run()
}

/// Whether a window can be opened. Bevy panics if it tries and can't.
pub(crate) fn has_display() -> bool {
    cfg_select! {
        // `DISPLAY` can name a server that is gone, so only connecting tells.
        all(unix, not(target_vendor = "apple")) => x11rb::connect(None).is_ok(),
        _ => true,
    }
}
