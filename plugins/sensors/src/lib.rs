//! The only door from the truth to a mind: cameras, the inertial unit, joint encoders, paw switches and radio.

mod body;
mod camera;
mod exact;
mod geometric;
mod radio;
mod scene;
mod sight;

use bevy_app::{App, Plugin};

pub use radio::{Airwaves, Traffic};

/// Gives each robot its `Readings` every tick, and its `Percepts` and its packets on each camera frame.
pub struct SensorsPlugin;

impl Plugin for SensorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((body::plugin, camera::plugin, radio::plugin));
    }
}
