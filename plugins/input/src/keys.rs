//! What we add to leafwing: taps shorter than a frame, typing elsewhere, and the keys behind an action.

use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

use crate::Binding;

pub fn plugin<A: Actionlike + GetTypeRegistration>(app: &mut App) {
    app.init_resource::<Captured>().add_plugins(InputManagerPlugin::<A>::default());
    app.add_systems(PreUpdate, catch_short_taps::<A>.in_set(InputManagerSystem::ManualControl));
}

/// Whether a user interface has the keyboard or the pointer, so that the game must ignore it.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct Captured {
    /// Someone is typing.
    pub keyboard: bool,
    /// The pointer is over a window, or dragging something in one.
    pub pointer: bool,
    /// A menu has every device. Set it while one of yours is open.
    pub menu: bool,
}

impl Captured {
    /// Whether keys and buttons are to be ignored.
    pub fn has_buttons(self) -> bool {
        self.keyboard || self.menu
    }

    /// Whether the pointer is.
    pub fn has_pointer(self) -> bool {
        self.pointer || self.menu
    }
}

/// An action's first binding: one key or button, or up, left, down and right for a pad.
pub fn keys_for<A: Actionlike>(map: &InputMap<A>, action: &A) -> Vec<Binding> {
    let buttons = map.get_buttonlike(action).into_iter().flatten().map(|button| vec![button]);
    let pads = map.get_dual_axislike(action).into_iter().flatten();
    let pads = pads.filter_map(|pad| Reflect::as_any(pad.as_ref()).downcast_ref::<VirtualDPad>());
    let mut bindings = buttons.chain(pads.map(|pad| vec![&pad.up, &pad.left, &pad.down, &pad.right]));
    bindings
        .find_map(|buttons| buttons.into_iter().map(|button| Binding::of(button.as_ref())).collect())
        .unwrap_or_default()
}

/// Leafwing sees only how a key ended the frame, and so misses one that went both down and up within it.
fn catch_short_taps<A: Actionlike>(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<(Entity, &Gamepad)>,
    mut maps: Query<(&InputMap<A>, &mut ActionState<A>)>,
) {
    for (map, mut actions) in &mut maps {
        let own_pad = cfg_select! {
            feature = "gamepad" => map.gamepad(),
            _ => None::<Entity>,
        };
        let pad = pads.iter().find(|(entity, _)| own_pad.is_none_or(|own| own == *entity));
        for (action, input) in map.buttonlike_bindings() {
            let went_both_ways = match (Binding::of(input), pad) {
                (Some(Binding::Key(key)), _) => keys.just_pressed(key) && keys.just_released(key),
                (Some(Binding::Button(button)), Some((_, pad))) => {
                    pad.just_pressed(button) && pad.just_released(button)
                }
                _ => false,
            };
            if went_both_ways {
                actions.release(action);
                actions.press(action);
            }
        }
    }
}
