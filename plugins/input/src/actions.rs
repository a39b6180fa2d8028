//! What keys and buttons can do, and which do it unless you say otherwise.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use crate::{Bindings, Layout};

/// What a [`Person`](crate::Person) can do.
#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum PlayerAction {
    /// Walk, as seen on the screen.
    #[actionlike(DualAxis)]
    Move,
    /// Kick the ball the way that `Move` points, or else at the far goal. A tap is quick, and a hold is hard and exact.
    Kick,
    /// Pass to the team-mate that `Move` points at, or else to the best placed, and then drive that one.
    Pass,
    /// Ask the team for a pass, by radio.
    Call,
    /// Walk up to the ball and hold it, or let it go.
    Grab,
    /// Drop in the ball's way.
    Block,
    /// Drive the team-mate that is best placed for the ball, or that `Move` points at.
    Switch,
    /// Drive the robot with this number.
    Pick(u8),
}

impl PlayerAction {
    /// The keys, and the first gamepad, that a [`Person`](crate::Person) has unless spawned with another map.
    pub fn default_map() -> InputMap<Self> {
        let bindings = Bindings::default();
        let mut map = bindings.lone_keyboard_map();
        map.merge(&bindings.map(Layout::Gamepad));
        map
    }
}

/// What anyone at the screen can do, whether they play or watch.
#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum ViewerAction {
    /// Pause, or go on.
    Pause,
    /// Play again, once the match is over.
    Rematch,
    /// Go to the next camera mode.
    Camera,
    /// Go up a step in speed.
    Faster,
    /// Go down a step.
    Slower,
    /// Pause, and run a single tick.
    Step,
    /// Show the beliefs of the next robot, or of none.
    Inspect,
    /// Turn the robot's eyes on or off.
    Eyes,
    /// Swing the free camera round its target, in pixels.
    #[actionlike(DualAxis)]
    Orbit,
    /// Drag the carpet under the free camera, in pixels.
    #[actionlike(DualAxis)]
    Pan,
    /// Bring the free camera nearer, in notches of a wheel.
    #[actionlike(Axis)]
    Zoom,
}

impl ViewerAction {
    /// The map that [`ViewerControlsPlugin`](crate::ViewerControlsPlugin) spawns, unless you have spawned one.
    pub fn default_map() -> InputMap<Self> {
        use KeyCode::*;
        let drag = |button| DualAxislikeChord::new(button, MouseMove::default());
        let map =
            InputMap::new([(Self::Pause, KeyP), (Self::Pause, Escape), (Self::Rematch, Enter), (Self::Camera, KeyC)])
                .with_multiple([
                    (Self::Faster, Equal),
                    (Self::Slower, Minus),
                    (Self::Step, KeyN),
                    (Self::Inspect, KeyB),
                    (Self::Eyes, KeyV),
                ])
                .with_dual_axis(Self::Orbit, drag(MouseButton::Left))
                .with_dual_axis(Self::Pan, drag(MouseButton::Right))
                .with_axis(Self::Zoom, MouseScrollAxis::Y);
        #[cfg(feature = "gamepad")]
        let map = map
            .with(Self::Pause, GamepadButton::Start)
            .with(Self::Rematch, GamepadButton::Select)
            .with(Self::Camera, GamepadButton::North)
            .with(Self::Inspect, GamepadButton::RightThumb)
            .with(Self::Eyes, GamepadButton::LeftThumb);
        map
    }
}
