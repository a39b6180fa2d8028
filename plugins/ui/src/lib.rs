//! The scoreboard of the [`Featured`] match, in egui: score, clock, calls, penalties, keys, pause and the result.
//! And the inspector.

mod calls;
mod context;
mod inspector;
mod legend;
mod pause;
mod scoreboard;
mod style;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use robosoccer_view::Featured;

/// The version of egui's plugin that the scoreboard shares with its host.
pub use bevy_egui;
pub use inspector::InspectorPlugin;

/// Draws the scoreboard. It adds egui's plugin unless the host does, before or after, and leaves egui's style alone.
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.add_plugins((context::plugin, calls::plugin));
        app.add_systems(EguiPrimaryContextPass, (scoreboard::show, calls::show, legend::show, pause::show).chain());
    }

    /// Only now is it known whether the host adds egui's plugin, which can't be added twice.
    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<EguiPlugin>() && app.get_sub_app(RenderApp).is_some() {
            // A plugin that is added this late is not finished by the app.
            app.add_plugins(EguiPlugin::default());
            EguiPlugin::default().finish(app);
        }
    }
}
