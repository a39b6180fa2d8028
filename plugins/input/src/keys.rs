//! What we add to leafwing: taps shorter than a frame, typing elsewhere, and the keys behind an action.

use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub fn plugin<A: Actionlike + GetTypeRegistration>(app: &mut App) {
    app.init_resource::<Captured>().add_plugins(InputManagerPlugin::<A>::default());
    app.add_systems(PreUpdate, catch_short_taps::<A>.in_set(InputManagerSystem::ManualControl));
}

/// Whether a user interface has the keyboard or the pointer, so that the game must ignore it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Captured {
    /// Someone is typing.
    pub keyboard: bool,
    /// The pointer is over a window, or dragging something in one.
    pub pointer: bool,
}

/// The keys of an action's first binding on the keyboard: one for a button, and up, left, down and right for a pad.
pub fn keys_for<A: Actionlike>(map: &InputMap<A>, action: &A) -> Vec<KeyCode> {
    let buttons = map.get_buttonlike(action).into_iter().flatten().map(|button| vec![button]);
    let pads = map.get_dual_axislike(action).into_iter().flatten();
    let pads = pads.filter_map(|pad| Reflect::as_any(pad.as_ref()).downcast_ref::<VirtualDPad>());
    let mut bindings = buttons.chain(pads.map(|pad| vec![&pad.up, &pad.left, &pad.down, &pad.right]));
    bindings.find_map(|buttons| buttons.into_iter().map(|button| key(button.as_ref())).collect()).unwrap_or_default()
}

fn key(button: &dyn Buttonlike) -> Option<KeyCode> {
    Reflect::as_any(button).downcast_ref().copied()
}

/// Leafwing sees only how a key ended the frame, and so misses one that went down and up within it.
fn catch_short_taps<A: Actionlike>(
    keys: Res<ButtonInput<KeyCode>>,
    mut maps: Query<(&InputMap<A>, &mut ActionState<A>)>,
) {
    for (map, mut actions) in &mut maps {
        for (action, button) in map.buttonlike_bindings() {
            if key(button).is_some_and(|key| keys.just_pressed(key) && keys.just_released(key)) {
                actions.press(action);
            }
        }
    }
}
