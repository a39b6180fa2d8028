//! Pausing, playing again, and moving the camera.

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;
use robosoccer_core::{Clock, GameState, Match, Members, Pace, Phase};
use robosoccer_view::{CameraMode, Featured, MatchCamera};

use crate::{Captured, ViewerAction, keys};

/// What a pixel of dragging does, in radians and in shares of the camera's distance, and what a notch of the wheel does.
const ORBIT: f32 = 0.005;
const PAN: f32 = 0.001;
const ZOOM: f32 = 0.88;

/// Applies each [`ViewerAction`] to the [`Featured`] match, and to the [`MatchCamera`].
pub struct ViewerControlsPlugin;

impl Plugin for ViewerControlsPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.add_plugins(keys::plugin::<ViewerAction>);
        app.add_systems(PostStartup, spawn_map.run_if(not(any_with_component::<InputMap<ViewerAction>>)));
        let keys = (control_match, change_camera).run_if(|captured: Res<Captured>| !captured.keyboard);
        let pointer = move_free_camera.run_if(|captured: Res<Captured>| !captured.pointer);
        app.add_systems(PreUpdate, (keys, pointer).chain().after(InputManagerSystem::ManualControl));
    }
}

/// Starts a match again on its next seed. It keeps its entity, and so its place, its speed and its people.
///
/// Queue it as a command: `commands.entity(in_match).queue(rematch)`.
pub fn rematch(mut in_match: EntityWorldMut) {
    let Some(setup) = in_match.get::<Match>() else { return };
    let next = setup.with_seed(setup.settings.seed.wrapping_add(1));
    let pace = in_match.get::<Pace>().map_or_else(Pace::default, |pace| Pace::at_speed(pace.speed));
    // A match with no clock is set up as a new one.
    in_match.despawn_related::<Members>().remove::<Clock>().insert((next, pace));
}

fn spawn_map(mut commands: Commands) {
    commands.spawn((Name::new("viewer"), ViewerAction::default_map()));
}

fn control_match(
    mut commands: Commands,
    actions: Single<&ActionState<ViewerAction>>,
    featured: Res<Featured>,
    mut matches: Query<(Entity, &mut Pace, &GameState)>,
) {
    let Some((entity, mut pace, game)) = featured.0.and_then(|entity| matches.get_mut(entity).ok()) else { return };
    if actions.just_pressed(&ViewerAction::Pause) {
        pace.paused = !pace.paused;
    }
    if actions.just_pressed(&ViewerAction::Rematch) && game.phase == Phase::Finished {
        commands.entity(entity).queue(rematch);
    }
}

fn change_camera(actions: Single<&ActionState<ViewerAction>>, mut cameras: Query<&mut MatchCamera>) {
    if actions.just_pressed(&ViewerAction::Camera) {
        cameras.iter_mut().for_each(|mut camera| camera.mode = camera.mode.next());
    }
}

fn move_free_camera(actions: Single<&ActionState<ViewerAction>>, mut cameras: Query<&mut MatchCamera>) {
    let [orbit, pan] =
        [ViewerAction::Orbit, ViewerAction::Pan].map(|action| actions.axis_pair(&action) * vec2(-1.0, 1.0));
    for mut camera in cameras.iter_mut().filter(|camera| camera.mode == CameraMode::Free) {
        let Some(shot) = &mut camera.shot else { continue };
        shot.orbit(ORBIT * orbit.x, ORBIT * orbit.y);
        shot.pan(PAN * pan);
        // A touchpad scrolls in pixels, of which there are many to a notch.
        shot.zoom(ZOOM.powf(actions.value(&ViewerAction::Zoom).clamp(-2.0, 2.0)));
    }
}
