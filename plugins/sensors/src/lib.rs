//! The only door from the truth to a mind: cameras, the inertial unit, joint encoders and paw switches.

mod body;
mod camera;
mod exact;
mod geometric;
mod scene;
mod sight;

use bevy_app::{App, Plugin};

/// Gives each robot its `Readings` every tick, and its `Percepts` on each camera frame.
pub struct SensorsPlugin;

impl Plugin for SensorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((body::plugin, camera::plugin));
    }
}
