//! The keys and buttons of two people at one keyboard, and of gamepads.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::reflect::{TypeInfo, Typed};
use leafwing_input_manager::prelude::*;
use robosoccer_model::InputError;
use serde::{Deserialize, Serialize};

use crate::PlayerAction;

const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// A set of controls for one person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// The keys round W, A, S and D.
    LeftKeys,
    /// The arrows, and the keys beside them.
    RightKeys,
    /// Any gamepad. Its left stick steers too.
    Gamepad,
}

/// A job that one key or button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is a way of `PlayerAction::Move`, or the action of its name")]
pub enum Control {
    Up,
    Left,
    Down,
    Right,
    Kick,
    Pass,
    Call,
    Switch,
    Grab,
    Block,
}

/// A key, or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Binding {
    /// A key, by its place on a US keyboard.
    Key(KeyCode),
    /// A button.
    Button(GamepadButton),
}

/// What each [`Control`] of each [`Layout`] is bound to. No key or button has two jobs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(try_from = "Names", into = "Names")]
pub struct Bindings([[Binding; Control::ALL.len()]; Layout::ALL.len()]);

type Names = BTreeMap<Layout, BTreeMap<Control, String>>;

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 3] = [Self::LeftKeys, Self::RightKeys, Self::Gamepad];
}

impl Control {
    /// Every control.
    pub const ALL: [Self; 10] = {
        use Control::*;
        [Up, Left, Down, Right, Kick, Pass, Call, Switch, Grab, Block]
    };

    fn action(self) -> Option<PlayerAction> {
        use PlayerAction::*;
        [Kick, Pass, Call, Switch, Grab, Block].get((self as usize).checked_sub(Self::Kick as usize)?).copied()
    }
}

impl Default for Bindings {
    fn default() -> Self {
        use GamepadButton::{
            DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger, RightTrigger, RightTrigger2, South, West,
        };
        use KeyCode::*;
        Self([
            [KeyW, KeyA, KeyS, KeyD, Space, KeyR, KeyX, KeyQ, KeyE, KeyF].map(Binding::Key),
            [ArrowUp, ArrowLeft, ArrowDown, ArrowRight, Slash, Period, KeyL, Semicolon, Comma, KeyM].map(Binding::Key),
            [DPadUp, DPadLeft, DPadDown, DPadRight, South, RightTrigger, RightTrigger2, LeftTrigger, West, East]
                .map(Binding::Button),
        ])
    }
}

impl Bindings {
    /// What a control is bound to.
    pub fn get(&self, layout: Layout, control: Control) -> Binding {
        self.0[layout as usize][control as usize]
    }

    /// The job that a key or a button has.
    pub fn find(&self, binding: Binding) -> Option<(Layout, Control)> {
        let mut jobs = Layout::ALL.into_iter().flat_map(|layout| Control::ALL.map(|control| (layout, control)));
        jobs.find(|&(layout, control)| self.get(layout, control) == binding)
    }

    /// Binds a control. One that had the key before takes this one's old key.
    pub fn set(&mut self, layout: Layout, control: Control, binding: Binding) -> Result<(), String> {
        match (layout, binding) {
            (Layout::Gamepad, Binding::Key(_)) => return Err(format!("{binding} is not a gamepad's button")),
            (Layout::LeftKeys | Layout::RightKeys, Binding::Button(_)) => {
                return Err(format!("{binding} is not a key"));
            }
            _ if binding.is_reserved() => return Err(format!("{binding} has another job in the game")),
            _ => {}
        }
        let old = self.get(layout, control);
        self.0.as_flattened_mut().iter_mut().filter(|other| **other == binding).for_each(|other| *other = old);
        self.0[layout as usize][control as usize] = binding;
        Ok(())
    }

    /// The input map for a [`Person`](crate::Person) on one layout. Without the `gamepad` feature, a gamepad's is empty.
    pub fn map(&self, layout: Layout) -> InputMap<PlayerAction> {
        let mut map = InputMap::default();
        for (control, binding) in Control::ALL.into_iter().zip(self.0[layout as usize]) {
            match (control.action(), binding) {
                (Some(action), Binding::Key(key)) => _ = map.insert(action, key),
                #[cfg(feature = "gamepad")]
                (Some(action), Binding::Button(button)) => _ = map.insert(action, button),
                _ => {}
            }
        }
        self.add_steering(&mut map, layout);
        if layout == Layout::LeftKeys {
            map.insert_multiple((1..).map(PlayerAction::Pick).zip(DIGITS));
        }
        map
    }

    /// The map for someone who has the keyboard to themselves, and can steer with either hand.
    pub fn lone_keyboard_map(&self) -> InputMap<PlayerAction> {
        let mut map = self.map(Layout::LeftKeys);
        self.add_steering(&mut map, Layout::RightKeys);
        map
    }

    fn add_steering(&self, map: &mut InputMap<PlayerAction>, layout: Layout) {
        use Binding::*;
        match self.0[layout as usize] {
            [Key(up), Key(left), Key(down), Key(right), ..] => {
                map.insert_dual_axis(PlayerAction::Move, VirtualDPad::new(up, down, left, right));
            }
            #[cfg(feature = "gamepad")]
            [Button(up), Button(left), Button(down), Button(right), ..] => {
                map.insert_dual_axis(PlayerAction::Move, VirtualDPad::new(up, down, left, right));
                map.insert_dual_axis(PlayerAction::Move, GamepadStick::LEFT.with_circle_deadzone(0.2));
            }
            _ => {}
        }
    }
}

impl Binding {
    /// The key or button behind one of leafwing's inputs.
    pub fn of(input: &dyn Buttonlike) -> Option<Self> {
        let input = Reflect::as_any(input);
        input.downcast_ref().copied().map(Self::Key).or(input.downcast_ref().copied().map(Self::Button))
    }

    fn is_reserved(self) -> bool {
        crate::ViewerAction::default_map().buttonlike_bindings().any(|(_, input)| Self::of(input) == Some(self))
            || matches!(self, Self::Key(key) if DIGITS.contains(&key))
            || matches!(self, Self::Key(KeyCode::Unidentified(_)) | Self::Button(GamepadButton::Other(_)))
    }

    /// All that a layout could be bound to.
    fn all(layout: Layout) -> Vec<Self> {
        fn variants<T: Typed + FromReflect>() -> impl Iterator<Item = T> {
            let names = if let TypeInfo::Enum(info) = T::type_info() { info.variant_names() } else { &[] };
            names.iter().filter_map(|&name| T::from_reflect(&DynamicEnum::new(name, DynamicVariant::Unit)))
        }
        match layout {
            Layout::Gamepad => variants().map(Self::Button).collect(),
            _ => variants().map(Self::Key).collect(),
        }
    }
}

/// As it is printed on a US keyboard, or on most gamepads.
impl Display for Binding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = match self {
            Self::Key(key) => format!("{key:?}"),
            Self::Button(button) => format!("{button:?}"),
        };
        let signs =
            [("Slash", "/"), ("Period", "."), ("Comma", ","), ("Semicolon", ";"), ("Equal", "="), ("Minus", "-")];
        let faces = [("South", "A"), ("East", "B"), ("West", "X"), ("North", "Y")];
        let shoulders =
            [("LeftTrigger", "LB"), ("RightTrigger", "RB"), ("LeftTrigger2", "LT"), ("RightTrigger2", "RT")];
        let known = signs.into_iter().chain(faces).chain(shoulders).find(|&(long, _)| long == name);
        let short = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
        out.write_str(known.map(|(_, printed)| printed).or(short).unwrap_or(&name))
    }
}

impl From<Bindings> for Names {
    fn from(bindings: Bindings) -> Self {
        let names = |layout| Control::ALL.map(|control| (control, bindings.get(layout, control).to_string())).into();
        Layout::ALL.map(|layout| (layout, names(layout))).into()
    }
}

impl TryFrom<Names> for Bindings {
    type Error = String;

    fn try_from(names: Names) -> Result<Self, String> {
        let (mut bindings, mut given) = (Self::default(), Vec::new());
        for (layout, controls) in names {
            let all = Binding::all(layout);
            for (control, name) in controls {
                let is_named = |binding: &&Binding| binding.to_string().eq_ignore_ascii_case(&name);
                let unknown = || InputError::unknown(format!("{control:?}").to_lowercase(), &name, &all).to_string();
                let binding = *all.iter().find(is_named).ok_or_else(unknown)?;
                if given.contains(&binding) {
                    return Err(format!("{binding} is given for two controls"));
                }
                given.push(binding);
                bindings.set(layout, control, binding)?;
            }
        }
        Ok(bindings)
    }
}
