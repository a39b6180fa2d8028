//! Which of several matches is on show.

use bevy::prelude::*;
use robosoccer_core::Match;

use crate::Marker;

/// The match that the camera, the scoreboard and the pause key are for. Set it to choose.
///
/// While it names no match, it goes to one with a [`Marker`], or else to any.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct Featured(pub Option<Entity>);

impl Featured {
    /// Adds the resource and its upkeep, unless another plugin has. Each plugin that reads it calls this.
    pub fn require(app: &mut App) {
        if !app.is_plugin_added::<FeaturedPlugin>() {
            app.add_plugins(FeaturedPlugin);
        }
    }
}

struct FeaturedPlugin;

impl Plugin for FeaturedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Featured>().add_systems(First, choose);
    }
}

fn choose(mut featured: ResMut<Featured>, matches: Query<Entity, With<Match>>, markers: Query<&ChildOf, With<Marker>>) {
    let mut candidates = featured.0.into_iter().chain(markers.iter().map(ChildOf::parent)).chain(&matches);
    let choice = candidates.find(|&entity| matches.contains(entity));
    featured.set_if_neq(Featured(choice));
}
