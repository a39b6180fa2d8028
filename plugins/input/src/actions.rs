//! What keys and buttons can do, and which do it unless you say otherwise.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

/// What a [`Person`](crate::Person) can do.
#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum PlayerAction {
    /// Walk, as seen on the screen.
    #[actionlike(DualAxis)]
    Move,
    /// Walk up to the ball and kick it the way that `Move` points, or else at the far goal.
    Kick,
    /// Walk up to the ball and hold it, or let it go.
    Grab,
    /// Drop in the ball's way.
    Block,
    /// Drive the team-mate that is nearest the ball.
    Switch,
    /// Drive the robot with this number.
    Pick(u8),
}

impl PlayerAction {
    /// The keys, and the first gamepad, that a [`Person`](crate::Person) has unless spawned with another map.
    pub fn default_map() -> InputMap<Self> {
        use KeyCode::*;
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
        let map = InputMap::new([(Self::Kick, Space), (Self::Grab, KeyE), (Self::Block, KeyF), (Self::Switch, KeyQ)])
            .with_multiple((1..).map(Self::Pick).zip(digits))
            .with_dual_axis(Self::Move, VirtualDPad::wasd())
            .with_dual_axis(Self::Move, VirtualDPad::arrow_keys());
        #[cfg(feature = "gamepad")]
        let map = map
            .with(Self::Kick, GamepadButton::South)
            .with(Self::Grab, GamepadButton::West)
            .with(Self::Block, GamepadButton::East)
            .with(Self::Switch, GamepadButton::LeftTrigger)
            .with_dual_axis(Self::Move, GamepadStick::LEFT.with_circle_deadzone(0.2))
            .with_dual_axis(Self::Move, VirtualDPad::dpad());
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
                .with_dual_axis(Self::Orbit, drag(MouseButton::Left))
                .with_dual_axis(Self::Pan, drag(MouseButton::Right))
                .with_axis(Self::Zoom, MouseScrollAxis::Y);
        #[cfg(feature = "gamepad")]
        let map = map
            .with(Self::Pause, GamepadButton::Start)
            .with(Self::Rematch, GamepadButton::Select)
            .with(Self::Camera, GamepadButton::North);
        map
    }
}
