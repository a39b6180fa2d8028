//! The built-in bots. They use nothing that your own bot can't.

mod actions;
mod attention;
mod basics;
mod chaser;
mod emotional;
mod planner;
mod roles;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use robosoccer_core::Register;

pub use actions::{Action, Choice, Chooser, Scores};
pub use attention::Attention;
pub use chaser::Chaser;
pub use emotional::{Deliberation, Emotional};
pub use planner::{PotentialField, Terrain};
pub use roles::{Behaviour, Roles};

/// Registers the bots `idle`, `chaser`, `emotional` and `roles`.
pub struct BehaviorPlugin;

impl Plugin for BehaviorPlugin {
    fn build(&self, app: &mut App) {
        app.register_bot::<Idle>("idle").add_plugins((chaser::plugin, emotional::plugin, roles::plugin));
    }
}

/// A bot that gives no commands, so its robot stands still, or does what you write in its `Intent`.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component)]
pub struct Idle;
