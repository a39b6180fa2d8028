//! Carries each frame's actions over to the ticks, of which a frame may have none or many.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use robosoccer_core::InMatch;
use robosoccer_model::Xy;
use robosoccer_view::{Aim, RobotsEyes, SceneCamera, direction_on_pitch};

use crate::order::Task;
use crate::{Captured, Driven, PlayerAction};

const TASKS: [(PlayerAction, Task); 4] = [
    (PlayerAction::Grab, Task::Grab),
    (PlayerAction::Block, Task::Block),
    (PlayerAction::Pass, Task::Pass),
    (PlayerAction::Kick, Task::Kick),
];

pub fn latch(
    captured: Res<Captured>,
    mut robots: Query<(&mut Driven, &InMatch)>,
    mut people: Query<(&ActionState<PlayerAction>, &mut Aim)>,
    matches: Query<&GlobalTransform>,
    camera: SceneCamera,
    eyes: Option<Res<RobotsEyes>>,
) {
    let nothing = ActionState::default();
    for (mut driven, in_match) in &mut robots {
        let Ok((actions, mut aim)) = people.get_mut(driven.person()) else { continue };
        let actions = if captured.has_buttons() { &nothing } else { actions };
        *aim = driven.aim;
        driven.has_robots_eyes = eyes.as_ref().is_some_and(|eyes| eyes.0);
        // A camera's right is level however steeply it looks down, which its forward is not.
        let right = match (matches.get(in_match.0), camera.get()) {
            (Ok(match_to_world), Some((_, camera))) => direction_on_pitch(match_to_world, *camera.right()),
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
        if actions.just_pressed(&PlayerAction::Call) {
            driven.call();
        }
    }
}
