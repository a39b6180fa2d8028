//! The only door from the truth to a mind: cameras, the inertial unit, joint encoders, paw switches and radio.

mod body;
mod camera;
mod exact;
mod geometric;
mod pixels;
mod radio;
mod scene;
mod sight;

use bevy_app::{App, Plugin};

pub use pixels::Studio;
pub use radio::{Airwaves, Traffic};

/// Gives each robot its `Readings` every tick, and on each camera frame its packets, and its `Percepts` or its `CameraImage`.
pub struct SensorsPlugin;

impl Plugin for SensorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((body::plugin, camera::plugin, pixels::plugin, radio::plugin));
    }
}
