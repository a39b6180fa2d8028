//! The truth: the pitch, the ball and the robots on Rapier.
//!
//! Each match owns its physics, z-up in its own frame. Rapier's plugin is never added, and none of its
//! components go on an entity, so a host's own Rapier and this one never meet.

mod ball;
mod colliders;
mod contacts;
mod convert;
mod guest;
mod jointed;
mod physics;
mod rig;
mod rigid;
mod stage;
mod truth;

use bevy_app::{App, Plugin};

pub use contacts::{BallTouch, Contacts, RobotContact};
pub use convert::pitch_to_match;
pub use guest::Guest;
pub use physics::Physics;
pub use stage::Placer;
pub use truth::{BallBody, BallPose, RobotBody, RobotPose};

/// Gives each match its [`Physics`], steps it, and publishes [`RobotBody`], [`BallBody`] and [`Contacts`].
pub struct WorldPlugin;

impl Plugin for WorldPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((stage::plugin, guest::plugin));
    }
}
