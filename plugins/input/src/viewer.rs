//! Pausing, the speed, playing again, and what the camera shows.

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;
use robosoccer_core::{GameState, Members, Pace, Phase, rematch};
use robosoccer_view::{CameraMode, Featured, Inspected, MatchCamera, RobotsEyes};

use crate::{Captured, ViewerAction, keys};

/// What a pixel of dragging does, in radians and in shares of the camera's distance, and what a notch of the wheel does.
const ORBIT: f32 = 0.005;
const PAN: f32 = 0.001;
const ZOOM: f32 = 0.88;
/// A speed that no machine keeps up with, so that a match runs as fast as it can.
pub const FLAT_OUT: f32 = 500.0;
const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, FLAT_OUT];

/// Applies each [`ViewerAction`] to the [`Featured`] match, and to the [`MatchCamera`].
pub struct ViewerControlsPlugin;

impl Plugin for ViewerControlsPlugin {
    fn build(&self, app: &mut App) {
        Featured::require(app);
        app.init_resource::<Inspected>().init_resource::<RobotsEyes>().add_plugins(keys::plugin::<ViewerAction>);
        app.add_systems(PostStartup, spawn_map.run_if(not(any_with_component::<InputMap<ViewerAction>>)));
        let keys =
            (control_match, change_camera, change_layers).run_if(|captured: Res<Captured>| !captured.has_buttons());
        let pointer = move_free_camera.run_if(|captured: Res<Captured>| !captured.has_pointer());
        app.add_systems(PreUpdate, (keys, pointer).chain().after(InputManagerSystem::ManualControl));
    }
}

/// Goes this many steps up or down the speeds, which run from a tenth of real time to [`FLAT_OUT`].
pub fn change_speed(pace: &mut Pace, steps: isize) {
    let now = SPEEDS.partition_point(|&speed| speed < pace.speed);
    pace.speed = SPEEDS[now.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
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
    for (action, steps) in [(ViewerAction::Faster, 1), (ViewerAction::Slower, -1)] {
        if actions.just_pressed(&action) {
            change_speed(&mut pace, steps);
        }
    }
    if actions.just_pressed(&ViewerAction::Step) {
        pace.step();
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

fn change_layers(
    actions: Single<&ActionState<ViewerAction>>,
    featured: Res<Featured>,
    matches: Query<&Members>,
    mut inspected: ResMut<Inspected>,
    mut eyes: ResMut<RobotsEyes>,
) {
    eyes.0 ^= actions.just_pressed(&ViewerAction::Eyes);
    if let Some(members) = featured.0.and_then(|entity| matches.get(entity).ok())
        && actions.just_pressed(&ViewerAction::Inspect)
    {
        let now = members.robots().iter().position(|&robot| Some(robot) == inspected.robot);
        inspected.robot = members.robots().get(now.map_or(0, |now| now + 1)).copied();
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
