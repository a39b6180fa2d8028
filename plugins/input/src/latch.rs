//! Carries each frame's actions over to the ticks, of which a frame may have none or many.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::InMatch;
use robosoccer_model::Xy;
use robosoccer_view::direction_on_pitch;

use crate::order::Task;
use crate::{Captured, Driven, PlayerAction};

const TASKS: [(PlayerAction, Task); 3] =
    [(PlayerAction::Grab, Task::Grab), (PlayerAction::Block, Task::Block), (PlayerAction::Kick, Task::Kick)];

pub fn latch(
    captured: Res<Captured>,
    mut robots: Query<(&mut Driven, &InMatch)>,
    people: Query<&ActionState<PlayerAction>>,
    matches: Query<&GlobalTransform>,
    cameras: Query<(&Camera, &RenderTarget, &GlobalTransform), With<Camera3d>>,
) {
    // Cameras of a higher order draw insets and overlays on the main view.
    let on_screen =
        cameras.iter().filter(|(camera, target, _)| camera.is_active && matches!(target, RenderTarget::Window(_)));
    let screen_right = on_screen.min_by_key(|(camera, ..)| camera.order).map(|(.., transform)| *transform.right());
    let nothing = ActionState::default();
    for (mut driven, in_match) in &mut robots {
        let actions = people.get(driven.person()).ok().filter(|_| !captured.keyboard).unwrap_or(&nothing);
        // A camera's right is level however steeply it looks down, which its forward is not.
        let right = match (matches.get(in_match.0), screen_right) {
            (Ok(match_to_world), Some(right)) => direction_on_pitch(match_to_world, right),
            _ => Xy::new(1.0, 0.0),
        };
        let stick = actions.axis_pair(&PlayerAction::Move).clamp_length_max(1.0);
        driven.steer(right * stick.x + right.left() * stick.y);
        for (action, task) in TASKS {
            if actions.just_pressed(&action) {
                driven.tap(task);
            }
            driven.hold(task, actions.pressed(&action));
        }
    }
}
