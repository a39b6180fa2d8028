//! The built-in bots. They use nothing that your own bot can't.

mod chaser;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::RegisterBot;

pub use chaser::Chaser;

/// Registers the bots `idle` and `chaser`.
pub struct BehaviorPlugin;

impl Plugin for BehaviorPlugin {
    fn build(&self, app: &mut App) {
        app.register_bot::<Idle>("idle").add_plugins(chaser::plugin);
    }
}

/// A bot that gives no commands, so its robot stands still, or does what you write in its `Intent`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Idle;
