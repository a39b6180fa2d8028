//! Each frame's keys and buttons, in order, and what they mean to a menu.

use bevy::ecs::entity::EntityHashMap;
use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use robosoccer_input::{Binding, Captured};

/// A stick that is pushed this far is a press of the D-pad, and it must come back within this for another.
const FLICK: (f32, f32) = (0.6, 0.3);

pub fn plugin(app: &mut App) {
    app.init_resource::<Presses>().add_systems(PreUpdate, gather.after(InputSystems));
}

#[derive(Resource, Default)]
pub struct Presses(pub Vec<Press>);

#[derive(Clone, Copy)]
pub struct Press {
    pub binding: Binding,
    pub pad: Option<Entity>,
    /// Whether it is a key that is being held down.
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    /// Goes back a page, or opens the menu if it is closed.
    Menu,
    /// Only goes back.
    Back,
}

impl Press {
    pub fn nav(self) -> Option<Nav> {
        use {Binding::*, GamepadButton::*, KeyCode::*};
        Some(match self.binding {
            Key(ArrowUp | KeyW) | Button(DPadUp) => Nav::Up,
            Key(ArrowDown | KeyS) | Button(DPadDown) => Nav::Down,
            Key(ArrowLeft | KeyA) | Button(DPadLeft) => Nav::Left,
            Key(ArrowRight | KeyD) | Button(DPadRight) => Nav::Right,
            _ if self.repeat => return None,
            Key(Enter | NumpadEnter | Space) | Button(South) => Nav::Accept,
            Key(Escape) | Button(Start) => Nav::Menu,
            Key(Backspace) | Button(East) => Nav::Back,
            _ => return None,
        })
    }
}

fn gather(
    mut presses: ResMut<Presses>,
    mut keys: MessageReader<KeyboardInput>,
    pads: Query<(Entity, &Gamepad)>,
    captured: Res<Captured>,
    mut flicked: Local<EntityHashMap<bool>>,
) {
    let keys = keys.read().filter(|key| key.state.is_pressed() && !captured.keyboard);
    presses.0 = keys.map(|key| Press { binding: Binding::Key(key.key_code), pad: None, repeat: key.repeat }).collect();
    for (entity, pad) in &pads {
        let (stick, was_flicked) = (pad.left_stick(), flicked.entry(entity).or_default());
        let is_flicked = stick.length() > if *was_flicked { FLICK.1 } else { FLICK.0 };
        let way = match (stick.x.abs() > stick.y.abs(), stick.x + stick.y > 0.0) {
            (true, true) => GamepadButton::DPadRight,
            (true, false) => GamepadButton::DPadLeft,
            (false, true) => GamepadButton::DPadUp,
            (false, false) => GamepadButton::DPadDown,
        };
        let buttons = pad.get_just_pressed().copied().chain((is_flicked && !*was_flicked).then_some(way));
        presses.0.extend(buttons.map(|button| Press {
            binding: Binding::Button(button),
            pad: Some(entity),
            repeat: false,
        }));
        *was_flicked = is_flicked;
    }
}
