//! The game's own window.

use bevy::prelude::*;

use crate::RoboSoccerPlugins;

/// An app with a window, and all of the [`RoboSoccerPlugins`].
pub(crate) fn app() -> App {
    let window = Window { title: "Robosoccer".into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
        RoboSoccerPlugins,
    ));
    app
}

/// Whether a window can be opened. Bevy panics if it tries and can't.
pub(crate) fn has_display() -> bool {
    cfg_select! {
        // `DISPLAY` can name a server that is gone, so only connecting tells.
        all(unix, not(target_vendor = "apple")) => x11rb::connect(None).is_ok(),
        _ => true,
    }
}
