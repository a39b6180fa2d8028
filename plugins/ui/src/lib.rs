//! The scoreboard of the [`Featured`] match, in egui: score, clock, calls, penalties, keys, cues, pause and the
//! result. And the inspector.

mod calls;
mod context;
mod cues;
mod inspector;
mod legend;
mod pause;
mod scoreboard;
pub mod style;

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use robosoccer_view::Featured;

/// The version of egui's plugin that the scoreboard shares with its host.
pub use bevy_egui;
pub use inspector::InspectorPlugin;
pub use legend::key_names;

/// Which of the panels are drawn.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct Panels {
    /// The score, the clock, the penalties and the referee's calls.
    pub scoreboard: bool,
    /// The list of keys, the power bar, and the arrow to a ball that is off the screen.
    pub help: bool,
    /// The pause button and the result.
    pub pause: bool,
    /// The inspector's ways to change a match: dragging, and its sliders.
    pub tools: bool,
}

impl Default for Panels {
    fn default() -> Self {
        Self { scoreboard: true, help: true, pause: true, tools: true }
    }
}

/// Draws the scoreboard. It adds egui's plugin unless the host does, before or after, and leaves egui's style alone.
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.add_plugins((context::plugin, calls::plugin));
        let panels = (
            (scoreboard::show, calls::show).chain().run_if(|panels: Res<Panels>| panels.scoreboard),
            (cues::show, legend::show).chain().run_if(|panels: Res<Panels>| panels.help),
            pause::show.run_if(|panels: Res<Panels>| panels.pause),
        );
        app.init_resource::<Panels>().add_systems(EguiPrimaryContextPass, panels.chain());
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
