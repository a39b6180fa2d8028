//! The built-in bots. They use nothing that your own bot can't.

mod attention;
mod chaser;
mod emotional;
mod saving;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use robosoccer_core::{GameState, Match, Register, RobotId};

pub use attention::Attention;
pub use chaser::Chaser;
pub use emotional::Emotional;

/// Registers the bots `idle`, `chaser` and `emotional`.
pub struct BehaviorPlugin;

impl Plugin for BehaviorPlugin {
    fn build(&self, app: &mut App) {
        app.register_bot::<Idle>("idle").add_plugins((chaser::plugin, emotional::plugin));
    }
}

/// A bot that gives no commands, so its robot stands still, or does what you write in its `Intent`.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Idle;

/// Number 1 keeps goal, unless it is a whole team or has a kick to take in a shoot-out.
fn keeps_goal(id: RobotId, setup: &Match, game: &GameState) -> bool {
    match game.shootout {
        Some(_) => game.kick_off != id.team,
        None => id.is_keeper() && (setup.settings.start.is_some() || setup.size() > 1),
    }
}
