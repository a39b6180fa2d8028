//! The whole game as one plugin group.

use bevy_app::{App, Plugin, PluginGroup, PluginGroupBuilder, PostStartup};
use bevy_ecs::prelude::*;
use robosoccer_core::{Match, MatchSettings};
use robosoccer_sim::SimulationPlugins;

/// The [`SimulationPlugins`], and as much of the picture, the controls and the scoreboard as the cargo features have.
///
/// Each plugin can be disabled, or swapped for your own. The camera and the light give way to yours.
pub struct RoboSoccerPlugins;

impl PluginGroup for RoboSoccerPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>().add_group(SimulationPlugins).add(DefaultMatchPlugin);
        #[cfg(feature = "view")]
        let group = group
            .add(FrameBudgetPlugin)
            .add(robosoccer_view::ViewPlugin)
            .add(robosoccer_view::MatchCameraPlugin)
            .add(robosoccer_view::LightsPlugin)
            .add(robosoccer_view::BeliefsPlugin)
            .add(robosoccer_sound::SoundPlugin);
        #[cfg(feature = "input")]
        let group = group.add(robosoccer_input::PlayerControlsPlugin).add(robosoccer_input::ViewerControlsPlugin);
        #[cfg(feature = "ui")]
        let group = group.add(robosoccer_ui::UiPlugin).add(robosoccer_ui::InspectorPlugin);
        group
    }
}

/// Adds the default [`TickBudget`](robosoccer_sim::TickBudget) to an app that draws, unless it has its own.
#[cfg(feature = "view")]
pub struct FrameBudgetPlugin;

#[cfg(feature = "view")]
impl Plugin for FrameBudgetPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        if app.get_sub_app(bevy::render::RenderApp).is_some() {
            app.init_resource::<robosoccer_sim::TickBudget>();
        }
    }
}

/// Spawns a match under the arcade rules, with a person on the home team, if `Startup` has spawned no match.
///
/// Disable it if you spawn yours later.
pub struct DefaultMatchPlugin;

impl Plugin for DefaultMatchPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostStartup, spawn_default_match.run_if(not(any_with_component::<Match>)));
    }
}

fn spawn_default_match(mut commands: Commands) {
    commands.spawn((
        Match::new(MatchSettings::arcade()).expect("the built-in files are valid"),
        #[cfg(feature = "view")]
        robosoccer_view::Venue,
        #[cfg(feature = "input")]
        children![robosoccer_input::Person(robosoccer_core::Team::Home)],
    ));
}
