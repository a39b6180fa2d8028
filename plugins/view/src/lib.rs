//! Draws matches: meshes, lights and cameras, all made in code.
//!
//! It reads specs, true poses and beliefs, and changes nothing in a match. All that it draws hangs under the match's
//! entity, with the carpet in that entity's x-z plane and the blue goal toward +x.

mod ball;
mod beliefs;
mod camera;
mod convert;
mod eyes;
mod featured;
mod glyphs;
mod ground;
mod lights;
mod marker;
mod painter;
pub mod palette;
mod picture;
mod quality;
mod robot;
mod solids;

use bevy::prelude::*;

pub use beliefs::{BeliefsPlugin, Inspected, Layer};
pub use camera::{CameraMode, MatchCamera, MatchCameraPlugin, SceneCamera, Shot};
pub use convert::direction_on_pitch;
pub use eyes::RobotsEyes;
pub use featured::Featured;
pub use ground::Venue;
pub use lights::LightsPlugin;
pub use marker::{Aim, Badge, Marker};
pub use picture::{Figure, OwnModels, Part};
pub use quality::{Detail, Quality};
pub use robosoccer_world::pitch_to_match;

/// Draws each match's pitch, ball and robots.
pub struct ViewPlugin;

/// Where in `PostUpdate` each [`Figure`] gets its `Transform` for this frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoseFigures;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.configure_sets(PostUpdate, PoseFigures.before(TransformSystems::Propagate));
        app.add_plugins((
            painter::plugin,
            picture::plugin,
            ball::plugin,
            robot::plugin,
            marker::plugin,
            eyes::plugin,
            quality::plugin,
        ));
    }
}
