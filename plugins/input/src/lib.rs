//! Keys and gamepads, through leafwing, to the same [`Intent`](robosoccer_core::Intent) that bots write.
//!
//! Each frame, a [`Person`]'s actions are latched into the [`Driven`] of their robot. Each tick, that overwrites
//! what the robot's bot decided.

mod actions;
mod aim;
mod bindings;
mod driven;
mod keys;
mod latch;
mod order;
mod person;
mod picture;
mod viewer;

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

pub use actions::{PlayerAction, ViewerAction};
pub use bindings::{Binding, Bindings, Control, Layout};
pub use driven::Driven;
pub use keys::{Captured, keys_for};
/// The version of leafwing that the actions are for, to bind them anew.
pub use leafwing_input_manager as leafwing;
pub use person::Person;
pub use viewer::{FLAT_OUT, ViewerControlsPlugin, change_speed};

/// Lets each [`Person`] drive a robot.
pub struct PlayerControlsPlugin;

impl Plugin for PlayerControlsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((keys::plugin::<PlayerAction>, driven::plugin));
        let systems = (person::release_robots, person::choose_robots, latch::latch).chain();
        app.add_systems(PreUpdate, systems.after(InputManagerSystem::ManualControl));
    }
}
